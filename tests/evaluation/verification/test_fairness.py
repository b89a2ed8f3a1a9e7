"""Pairs that can differ, but only in ways that no counterexample may rest on."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

TOP = "SELECT id FROM products ORDER BY resale_value DESC"
RANKED = "SELECT id, {} OVER (ORDER BY placed_on {}) FROM orders WHERE id > 8"
FAIR = {
    "a tie under LIMIT": (f"{TOP} LIMIT 1", f"{TOP}, id DESC LIMIT 1"),
    "a tie in the prediction": (f"{TOP}, id DESC LIMIT 1", f"{TOP} LIMIT 1"),
    "a tie under OFFSET": (f"{TOP} LIMIT 1 OFFSET 1", f"{TOP}, name DESC LIMIT 1, 1"),
    "a tie in a subquery": (
        f"SELECT sum(id) FROM ({TOP} LIMIT 2)",
        f"SELECT sum(id) FROM ({TOP}, id DESC LIMIT 2)",
    ),
    "a tie in a CTE": (f"WITH t AS ({TOP} LIMIT 1) SELECT * FROM t", f"{TOP}, id DESC LIMIT 1"),
    "a tie in a correlated subquery": (
        "SELECT (SELECT id FROM orders WHERE customer_id = c.id ORDER BY placed_on LIMIT 1) FROM customers c",
        "SELECT (SELECT id FROM orders WHERE customer_id = c.id "
        "ORDER BY placed_on, -id LIMIT 1) FROM customers c",
    ),
    "a tie in the order": (
        "SELECT id FROM orders WHERE id > 8 ORDER BY placed_on, -id",
        "SELECT id FROM orders WHERE id > 8 ORDER BY placed_on",
    ),
    "all of a tie, or one": (
        "SELECT id FROM reviews ORDER BY stars LIMIT 1",
        "SELECT id FROM reviews WHERE stars = (SELECT min(stars) FROM reviews)",
    ),
    "a tie of rows that look alike": (
        "SELECT status FROM orders ORDER BY placed_on LIMIT 1",
        "SELECT status FROM orders WHERE placed_on = (SELECT min(placed_on) FROM orders)",
    ),
    "a tie in UNION ALL": (
        "SELECT stars FROM reviews UNION ALL SELECT max(stars) + 1 FROM reviews ORDER BY 1 LIMIT 1",
        "SELECT stars FROM reviews WHERE stars = (SELECT min(stars) FROM reviews)",
    ),
    "a scalar subquery of rows that look alike": (
        "SELECT c.city FROM customers c JOIN orders o ON customer_id = c.id WHERE status = 'returned'",
        "SELECT city FROM customers WHERE id = (SELECT customer_id FROM orders WHERE status = 'returned')",
    ),
    "a tie in ROW_NUMBER": (RANKED.format("row_number()", ""), RANKED.format("rank()", "")),
    "a tie in LAG": (RANKED.format("lag(id)", ""), RANKED.format("lag(id)", ", -id")),
    "a tie in a frame": (RANKED.format("sum(id)", "ROWS UNBOUNDED PRECEDING"), RANKED.format("sum(id)", "")),
    "no ORDER BY": ("SELECT id FROM orders ORDER BY placed_on, id", "SELECT id FROM orders"),
    "LIMIT without ORDER BY": (
        "SELECT id FROM orders ORDER BY placed_on, id LIMIT 1",
        "SELECT id FROM orders LIMIT 1",
    ),
    "GROUP_CONCAT": (
        "SELECT group_concat(status) FROM orders WHERE id < 3",
        "SELECT group_concat(status) FROM (SELECT status FROM orders WHERE id < 3 ORDER BY -id LIMIT 9)",
    ),
    "JSON_GROUP_ARRAY": (
        "SELECT json_group_array(status) FROM orders WHERE id < 3",
        "SELECT json_group_array(status) FROM (SELECT status FROM orders WHERE id < 3 ORDER BY -id LIMIT 9)",
    ),
    "a scalar subquery of several rows": (
        "SELECT id FROM orders WHERE customer_id IN (SELECT id FROM customers WHERE name = 'Björn')",
        "SELECT id FROM orders WHERE customer_id = (SELECT id FROM customers WHERE name = 'Björn')",
    ),
    "a bare column": (
        "SELECT status FROM orders WHERE customer_id = 1 GROUP BY customer_id",
        "SELECT max(status) FROM orders WHERE customer_id = 1",
    ),
    "a bare column beside an aggregate": (
        "SELECT status, count(*) FROM orders WHERE customer_id = 1",
        "SELECT max(status), count(*) FROM orders WHERE customer_id = 1",
    ),
    "a bare column in HAVING": (
        "SELECT customer_id FROM orders GROUP BY 1 HAVING placed_on > '2025-04-01'",
        "SELECT customer_id FROM orders GROUP BY 1 HAVING max(placed_on) > '2025-04-01'",
    ),
    "a bare column in a subquery": (
        "SELECT (SELECT o.status) FROM orders o WHERE customer_id = 1 GROUP BY customer_id",
        "SELECT max(status) FROM orders WHERE customer_id = 1",
    ),
    "a sort key that DISTINCT merges": (
        "SELECT DISTINCT status FROM orders ORDER BY placed_on",
        "SELECT status FROM orders GROUP BY 1 ORDER BY min(placed_on)",
    ),
    "the order of a sum": (
        "SELECT (SELECT sum(price) FROM products) = (SELECT sum(price) "
        "FROM products) OR count(*) > 7 FROM products",
        "SELECT (SELECT sum(price) FROM products) = (SELECT sum(price) FROM "
        "(SELECT price FROM products ORDER BY -id LIMIT 99)) OR count(*) > 7 FROM products",
    ),
    "no row, or a row of NULL": (
        "SELECT max(stars) FROM reviews WHERE product_id = 1",
        "SELECT stars FROM reviews WHERE product_id = 1 ORDER BY stars DESC LIMIT 1",
    ),
    "a NULL where there is none": ("SELECT count(*) FROM orders", "SELECT count(status) FROM orders"),
    "a repeat in a key-like column": ("SELECT sku FROM products", "SELECT DISTINCT sku FROM products"),
    "an orphan": (
        "SELECT count(*) FROM reviews",
        "SELECT count(*) FROM reviews JOIN products ON product_id = products.id",
    ),
    "other capitals": (
        "SELECT id FROM customers WHERE city = 'Oslo'",
        "SELECT id FROM customers WHERE lower(city) = 'oslo'",
    ),
    "a fraction among integers": (
        "SELECT id FROM products WHERE stock > 20",
        "SELECT id FROM products WHERE stock > 20.5",
    ),
    "the order of columns": ("SELECT id, name FROM products", "SELECT name, id FROM products"),
}


@pytest.mark.parametrize(("gold", "prediction"), FAIR.values(), ids=FAIR)
def test_it_is_tried_and_not_refuted(verified, gold, prediction):
    verdict = verified(gold, prediction)
    assert verdict.counterexample is None
    assert "unverified" not in verdict.flags


@pytest.mark.parametrize(
    "condition",
    [
        "random() IS NULL",
        "placed_on > date('NOW', '+99 years')",
        'julianday(placed_on) > julianday("now") + 99999',
        "strftime('%Y') < '1'",
        "date() IS NULL",
        "CURRENT_DATE IS NULL",
        "(SELECT count(*) FROM sqlite_master) = 1",
    ],
)
def test_what_depends_on_more_than_the_data_is_not_tried(verified, condition):
    gold, prediction = "SELECT id FROM orders WHERE id = 77", f"SELECT id FROM orders WHERE {condition}"
    for pair in ((gold, prediction), (prediction, gold)):
        assert verified(*pair).flags == ("gold_empty", "unverified")


def test_a_query_that_runs_wild_on_other_data_is_stopped(verified):
    endless = (
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE "
        "(SELECT total(id * id * customer_id) FROM orders) != 1297) "
        "SELECT max(i) FROM n"
    )
    assert verified("SELECT 1", endless).flags == ("unverified",)


TESTS = st.tuples(
    st.sampled_from(["price", "stock", "resale_value", "sku"]),
    st.sampled_from([("<", ">="), (">", "<="), ("=", "!=")]),
    st.sampled_from(["0", "2", "40.0", "'101'"]),
)


@settings(max_examples=20)
@given(TESTS, TESTS, st.sampled_from(["name", "sum(price)", "DISTINCT price", "stock, count(*)"]))
def test_de_morgans_law_is_never_refuted(judge, first, second, outputs):
    plain, negated = (
        [f"{column} {pair[at]} {value}" for column, pair, value in (first, second)] for at in (0, 1)
    )
    backwards = "(SELECT * FROM products ORDER BY id DESC LIMIT -1)"
    gold = f"SELECT {outputs} FROM products WHERE {' AND '.join(plain)}"
    prediction = f"SELECT {outputs} FROM {backwards} WHERE NOT ({' OR '.join(negated)})"
    assert judge(gold, prediction, verify=True).counterexample is None
