import pytest

from sqlsight.sql.analysis import analyse
from sqlsight.sql.catalog import Catalog

ORDERS = "FROM orders AS o JOIN customers AS c ON o.customer_id = c.id"


@pytest.mark.parametrize(
    ("gold", "prediction"),
    [
        ("SELECT name, price FROM products", 'SELECT DISTINCT p."Price" AS cost, [name] FROM Products p'),
        ('SELECT id FROM orders WHERE status = "open"', "SELECT id FROM orders WHERE 'x' = status"),
        (
            "SELECT id FROM orders WHERE id > 1 AND id <> 4",
            "SELECT id FROM orders WHERE (id != 0 AND 9 < id)",
        ),
        (f"SELECT o.customer_id {ORDERS}", "SELECT c.id FROM customers c LEFT JOIN orders o ON 1 = 2 OR 1"),
        (f"SELECT city {ORDERS}", "SELECT city FROM orders o, customers c WHERE c.id = o.customer_id"),
        (
            "SELECT city, count(*) FROM customers GROUP BY city ORDER BY count(*) ASC LIMIT 1",
            "SELECT city, count(*) AS n FROM customers GROUP BY 1 ORDER BY n LIMIT 5",
        ),
        (
            "SELECT max(n) FROM (SELECT count(*) AS n FROM orders WHERE id > 1 GROUP BY status)",
            "WITH t(k) AS (SELECT count(*) FROM orders WHERE id > 2 GROUP BY status) SELECT max(k) FROM t",
        ),
        (
            "SELECT id FROM customers WHERE id NOT IN (SELECT customer_id FROM orders)",
            "SELECT id FROM customers WHERE NOT id IN (SELECT DISTINCT o.customer_id FROM orders o)",
        ),
    ],
)
def test_spelling_and_values_are_ignored(judge, gold, prediction):
    assert judge(gold, prediction).clauses.exact


@pytest.mark.parametrize("rules", ["standard", "spider"])
@pytest.mark.parametrize(
    ("gold", "prediction", "failed"),
    [
        ("SELECT max(price) FROM products", "SELECT min(price) FROM products", {"select"}),
        ("SELECT count(*) FROM products", "SELECT count(*) FROM orders", set()),
        ("SELECT id FROM orders WHERE id > 1", "SELECT id FROM orders WHERE id < 1", {"where"}),
        (
            "SELECT id FROM orders WHERE id > 1 AND id < 5",
            "SELECT id FROM orders WHERE id > 1 OR id < 5",
            {"and_or", "keywords"},
        ),
        (
            "SELECT city FROM customers GROUP BY city HAVING count(*) > 1",
            "SELECT city FROM customers GROUP BY city HAVING count(*) < 1",
            {"group"},
        ),
        (
            "SELECT id FROM orders ORDER BY id",
            "SELECT id FROM orders ORDER BY id LIMIT 1",
            {"order", "keywords"},
        ),
        (
            "SELECT id FROM customers EXCEPT SELECT customer_id FROM orders",
            "SELECT id FROM customers EXCEPT SELECT customer_id FROM reviews",
            {"iuen"},
        ),
        (
            "SELECT name FROM customers WHERE id IN (SELECT id FROM customers)",
            "SELECT name FROM customers WHERE id IN (SELECT referrer_id FROM customers)",
            {"where"},
        ),
    ],
)
def test_components(judge, rules, gold, prediction, failed):
    clauses = judge(gold, prediction, rules).clauses
    assert (clauses.exact, set(clauses.failed)) == (False, failed)


@pytest.mark.parametrize(
    ("prediction", "parts"),
    [
        ('SELECT city FROM customers c JOIN orders ON c.id = customer_id WHERE status = "open"', ()),
        ("SELECT city FROM orders JOIN customers WHERE status = 1", ("joins", "values")),
        (f"SELECT DISTINCT city {ORDERS} WHERE status = 'open'", ("keywords",)),
        (f"SELECT name {ORDERS.replace('JOIN', 'LEFT JOIN')} WHERE status = 'open'", ("select", "joins")),
        ("SELECT city FROM customers", ("where", "keywords", "tables", "joins", "values")),
        ("SELECT city FROM (", None),
    ],
)
def test_differing_parts(score_pair, prediction, parts):
    assert score_pair(f"SELECT city {ORDERS} WHERE status = 'open'", prediction).diagnosis.parts == parts


@pytest.mark.parametrize("rules", ["standard", "spider"])
@pytest.mark.parametrize(
    ("gold", "level"),
    [
        ("SELECT name FROM products WHERE id = 1", "easy"),
        ("SELECT name, price FROM products ORDER BY price LIMIT 1", "medium"),
        ("SELECT id FROM orders EXCEPT SELECT order_id FROM order_items", "hard"),
        (f"SELECT city {ORDERS} GROUP BY city ORDER BY count(*) DESC LIMIT 1", "extra"),
        ("SELECT count(*) FROM customers WHERE id NOT IN (SELECT customer_id FROM orders)", "extra"),
    ],
)
def test_hardness(score_pair, rules, gold, level):
    assert score_pair(gold, gold, rules).hardness == level


def test_a_chain_of_names_does_not_double_at_each_link():
    links = ", ".join(f"t{n + 1} AS (SELECT x.a + y.a AS a FROM t{n} x, t{n} y)" for n in range(60))
    resolved = analyse(f"WITH t0 AS (SELECT 1 AS a), {links} SELECT a FROM t60", Catalog({}))
    assert len(str(resolved.clauses)) < 1000
