import pytest

NAMES = "SELECT name FROM products"


@pytest.mark.parametrize(
    ("gold", "prediction", "correct"),
    [
        ("SELECT DISTINCT city FROM customers", "SELECT city FROM customers", True),
        (f"{NAMES} WHERE id = 1", f"{NAMES} WHERE id = value", True),
        ("SELECT resale_value FROM products", "SELECT resale_value FROM products", False),
        (f"{NAMES} WHERE id >= 7", f"{NAMES} WHERE id > = 7", True),
        ("SELECT 2020", "SELECT YEAR(CURDATE())", True),
        (NAMES, f"{NAMES}; DROP TABLE products", True),
        (NAMES, f"```sql\n{NAMES}\n```", False),
        (f"{NAMES} WHERE name != 'order by'", f"{NAMES} ORDER BY name", False),
        (f"{NAMES} ORDER  BY name", NAMES, True),
        (f"{NAMES} ORDER BY price", f"{NAMES} ORDER BY price, id DESC", False),
        ("SELECT id, name FROM products", "SELECT name, id FROM products", True),
        (f"{NAMES} WHERE 0", "SELECT id, sku FROM products WHERE 0", True),
        ("SELECT body FROM reviews WHERE id = 4", "SELECT 'caf'", True),
        ("SELECT 0.1 * 3", "SELECT 0.3", False),
        ("SELECT 1, 10", "SELECT 1.0, 10", False),
        ("SELECT 1", "SELECT 1.0", True),
    ],
)
def test_spider(judge, gold, prediction, correct):
    assert judge(gold, prediction, "spider").correct is correct


def test_spider_can_keep_distinct(judge):
    pair = "SELECT DISTINCT city FROM customers", "SELECT city FROM customers"
    assert not judge(*pair, "spider", keep_distinct=True).correct


def test_spider_cuts_only_a_line_at_its_first_tab(judge):
    prediction = f"{NAMES}\tWHERE id = 1"
    assert judge(NAMES, prediction, "spider", one_per_line=True).correct
    assert not judge(NAMES, prediction, "spider").correct


def test_spider_plugs_the_golds_values(judge):
    gold = f"{NAMES} WHERE sku = '102' AND stock > 1"
    prediction = f"{NAMES} WHERE stock > 500 AND sku = 'terminal'"
    assert not judge(gold, prediction, "spider").correct
    assert judge(gold, prediction, "spider", plug_values=True).correct
    assert not judge(gold, prediction.replace("sku", "name"), "spider", plug_values=True).correct


def test_the_search_for_values_is_bounded(judge):
    gold = f"{NAMES} WHERE id IN ( 1 , 2 , 3 , 4 , 5 , 6 )"
    assert not judge(gold, f"{NAMES} WHERE sku IN ( {'0 , ' * 30} 0 )", "spider", plug_values=True).correct


def test_sql_outside_spiders_grammar_is_compared_as_an_empty_query(judge):
    verdict = judge(NAMES, "SELECT p.name FROM products p", "spider")
    assert (verdict.correct, verdict.clauses.exact) == (True, False)
    assert verdict.flags == ("outside_spider_grammar",)


def test_a_gold_outside_spiders_grammar_is_still_compared(judge):
    verdict = judge("SELECT p.name FROM products p", "SELECT q.name FROM products q", "spider")
    assert (verdict.clauses.exact, verdict.flags) == (True, ())


@pytest.mark.parametrize(
    ("gold", "prediction", "correct"),
    [
        ("SELECT DISTINCT city FROM customers", "SELECT city FROM customers", True),
        (f"{NAMES} ORDER BY name", NAMES, True),
        ("SELECT id, name FROM products", "SELECT name, id FROM products", False),
        (NAMES, f"```sql\n{NAMES}\n```", False),
        (NAMES, f"{NAMES}; This lists them.", False),
        ("SELECT 1", "SELECT 1 FROM orders a, orders b, orders c, orders d, orders e, products", True),
    ],
)
def test_bird(judge, gold, prediction, correct):
    assert judge(gold, prediction, "bird").correct is correct
