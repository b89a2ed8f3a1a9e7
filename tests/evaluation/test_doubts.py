import pytest

from sqlsight.records import Database
from tests.scoring_fixtures import make_database

DOUBTED = {
    "SELECT colour FROM customers": ("gold_error", "fails: no such column: colour"),
    "SELECT name FROM products WHERE price > 900": ("gold_empty", "returns no rows"),
    "SELECT name FROM products WHERE \"group\" = 'kitchen' ORDER BY price DESC LIMIT 1": (
        "gold_tie",
        "has a LIMIT that cuts through tied rows",
    ),
    "SELECT count(*) FROM customers WHERE city = 'Paris'": (
        "absent_value",
        "compares city with 'Paris', which is not in that column",
    ),
    "SELECT name FROM customers WHERE city IN ('Cork', \"oslo \")": (
        "misspelt_value",
        "compares city with 'oslo ', which is not in that column; 'Oslo' is",
    ),
    "SELECT max(sku) FROM products": (
        "numbers_as_text",
        "sorts sku, which holds numbers as text, so 34 counts as more than 205",
    ),
    "SELECT name FROM products WHERE sku BETWEEN 100 AND 300": (
        "numbers_as_text",
        "compares sku, which holds numbers as text, so 34 counts as more than 205",
    ),
    "SELECT count(*) FROM customers c JOIN products p ON c.name = p.name": (
        "unrelated_join",
        "joins on customers.name = products.name, which have no value in common",
    ),
    "SELECT count(*) FROM orders o JOIN products p ON o.customer_id = p.id": (
        "unrelated_join",
        "joins on orders.customer_id = products.id, which no key relates",
    ),
    "SELECT count(*) FROM orders JOIN products": (
        "missing_join_condition",
        "joins products without a condition",
    ),
    "SELECT count(*) FROM products ORDER BY price DESC LIMIT 1": (
        "idle_sort",
        "sorts by price to no effect, since COUNT(*) has left one row",
    ),
}
SOUND = [
    "SELECT name FROM customers WHERE city = 'Oslo' AND name != 'Ada'",
    "SELECT name FROM products ORDER BY CAST(sku AS INTEGER)",
    "SELECT id FROM orders WHERE placed_on > '2024-06' ORDER BY placed_on",
    "SELECT c.name FROM customers c, orders o WHERE o.customer_id = c.id",
    "SELECT r.id FROM reviews r JOIN orders o ON o.customer_id = r.customer_id",
    "SELECT a.name FROM customers a JOIN customers b ON a.city = b.city",
    "SELECT name FROM customers WHERE id IN (SELECT customer_id FROM orders)",
    "SELECT city, count(*) FROM customers GROUP BY city ORDER BY city",
    "SELECT name, sum(price) OVER () FROM products ORDER BY id",
    "SELECT max(price, stock) FROM products ORDER BY id",
    "SELECT count(*) FROM orders UNION SELECT count(*) FROM products ORDER BY 1",
    "SELECT name, (SELECT count(*) FROM orders) FROM customers ORDER BY id",
]


@pytest.mark.parametrize("rules", ["standard", "spider"])
@pytest.mark.parametrize(("gold", "doubt"), DOUBTED.items())
def test_each_sign_is_put_in_words(score_pair, gold, doubt, rules):
    assert score_pair(gold, "SELECT 1", rules).gold_doubts == (doubt,)


@pytest.mark.parametrize("gold", SOUND)
def test_a_sound_gold_raises_no_doubt(score_pair, gold):
    assert score_pair(gold, gold).gold_doubts == ()


def test_a_sound_alternative_is_enough(score_pair):
    golds = ["SELECT max(sku) FROM products", "SELECT max(CAST(sku AS INTEGER)) FROM products"]
    assert score_pair(golds, golds[1]).gold_doubts == ()


@pytest.mark.parametrize(
    "gold",
    [
        'SELECT "post ""code" FROM "a.b" ORDER BY "post ""code"',
        'SELECT width FROM "a.b" ORDER BY width',
        "SELECT count(*) FROM empty WHERE name = 'x'",
        'SELECT count(*) FROM "a.b" JOIN empty ON width = name',
    ],
)
def test_codes_sorted_numbers_and_empty_tables_say_nothing(score_pair, tmp_path, gold):
    script = """CREATE TABLE "a.b" ("post ""code" TEXT, width TEXT); CREATE TABLE empty (name TEXT);
                INSERT INTO "a.b" VALUES ('0150', '10'), ('0460', '20'), ('9', '30'), ('10', '40');"""
    database = Database(make_database(tmp_path / "odd.sqlite", script))
    assert score_pair(gold, gold, database=database).gold_doubts == ()
