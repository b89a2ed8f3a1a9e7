import pytest
from hypothesis import given
from hypothesis import strategies as st

from sqlsight.evaluation.workspace import Workspace
from sqlsight.mistakes import MISTAKES
from sqlsight.records import Database
from sqlsight.sql.differences import find_differences
from sqlsight.sql.differences.outline import Outline
from sqlsight.sql.parsing import parse_query
from sqlsight.sql.reduction import reduce_to_clauses
from sqlsight.sql.resolve import resolve
from tests.scoring_fixtures import make_database

NAMES = "SELECT name FROM products"
ORDERS = "FROM orders o JOIN customers c ON o.customer_id = c.id"
CITIES = "SELECT city, count(*) FROM customers"

MISTAKES_MADE = [
    (NAMES, "SELECT name FROM goods", "unknown_table", "reads goods, which the database does not have"),
    (NAMES, "SELECT p.title FROM products p", "unknown_column", "uses title, which products does not have"),
    (NAMES, "SELECT name FROM", "invalid_sql", "does not run: incomplete input"),
    (NAMES, "SELECT name FROM customers", "wrong_table", "reads customers where the gold reads products"),
    (
        f"SELECT city {ORDERS}",
        "SELECT city FROM orders, customers",
        "missing_join_condition",
        "joins customers without a condition",
    ),
    (
        f"SELECT city {ORDERS}",
        "SELECT city FROM orders o JOIN customers c USING (id)",
        "wrong_join",
        "joins on orders.id = customers.id where the gold joins on orders.customer_id = customers.id",
    ),
    (
        f"SELECT city {ORDERS}",
        f"SELECT city {ORDERS}".replace("JOIN", "LEFT JOIN"),
        "join_type",
        "outer join",
    ),
    (f"SELECT city {ORDERS}", "SELECT city FROM customers", "missing_table", "does not read orders"),
    (
        f"{NAMES} WHERE stock > 9",
        f"{NAMES} WHERE price > 9",
        "wrong_column",
        "filters on price where the gold uses stock",
    ),
    (NAMES, "SELECT name, sku FROM products", "extra_column", "also returns sku"),
    (
        "SELECT * FROM orders",
        "SELECT id, status FROM orders",
        "missing_column",
        "customer_id, placed_on and discount",
    ),
    (
        f"{NAMES} WHERE stock > 9",
        f"{NAMES} WHERE stock > 1",
        "placeholder_value",
        "with 1 where the gold uses 9",
    ),
    (f"{NAMES} WHERE sku = '7'", f"{NAMES} WHERE sku = '34'", "wrong_value", "compares sku with 34"),
    (
        "SELECT id FROM orders WHERE status = 'open'",
        "SELECT id FROM orders WHERE status = 'pending'",
        "absent_value",
        "compares status with 'pending', which is not in that column; the gold uses 'open'",
    ),
    (
        "SELECT id FROM orders WHERE status = 'open'",
        "SELECT id FROM orders WHERE status = 'Open'",
        "value_case",
        "'Open'",
    ),
    (
        f"{NAMES} WHERE price > 40",
        f"{NAMES} WHERE 40 <= price",
        "wrong_operator",
        "requires price >= 40 where",
    ),
    (
        f"{NAMES} WHERE id = 1 OR stock = 2",
        f"{NAMES} WHERE id = 1 AND stock = 2",
        "wrong_connector",
        "with AND",
    ),
    (
        f"{NAMES} WHERE price > 9 AND stock = 2",
        f"{NAMES} WHERE price > 9",
        "missing_condition",
        "does not require stock = 2",
    ),
    (
        "SELECT max(price) FROM products",
        "SELECT sum(price) FROM products",
        "wrong_aggregate",
        "returns SUM(price) where",
    ),
    (
        NAMES,
        "SELECT upper(name) FROM products",
        "extra_function",
        "returns UPPER(name) where the gold uses name",
    ),
    ("SELECT id * 1.0 / 2 FROM orders", "SELECT id / 2 FROM orders", "integer_division", "real number"),
    (
        "SELECT id - qty FROM orders, order_items",
        "SELECT qty - id FROM orders, order_items",
        "wrong_arithmetic",
        "qty - id",
    ),
    (f"{CITIES} GROUP BY city", CITIES, "missing_group_by", "does not group by city"),
    (
        f"{NAMES} ORDER BY id",
        f"{NAMES} ORDER BY id DESC",
        "sort_direction",
        "sorts by id descending, not ascending",
    ),
    (
        f"{NAMES} ORDER BY id LIMIT 3",
        f"{NAMES} ORDER BY id LIMIT 2",
        "wrong_limit",
        "LIMIT 2 where the gold has LIMIT 3",
    ),
    ("SELECT DISTINCT city FROM customers", "SELECT city FROM customers", "missing_distinct", "duplicates"),
    (
        f"{NAMES} UNION {NAMES}",
        f"{NAMES} EXCEPT {NAMES}",
        "set_operation",
        "uses EXCEPT where the gold uses UNION",
    ),
    (
        "SELECT id FROM products WHERE stock = (SELECT max(stock) FROM products WHERE id IN (2, 4))",
        "SELECT id FROM products WHERE id IN (2, 4) ORDER BY stock DESC LIMIT 1",
        "tied_rows",
        "keeps one top row",
    ),
    (
        "WITH dear AS (SELECT * FROM products WHERE price > 30) SELECT name FROM dear",
        f"{NAMES} WHERE id IN (SELECT id FROM products WHERE price > 20)",
        "wrong_value",
        "compares price with 20 where the gold uses 30",
    ),
]


@pytest.mark.parametrize(("gold", "prediction", "kind", "words"), MISTAKES_MADE)
def test_the_likeliest_cause_comes_first(score_pair, gold, prediction, kind, words):
    scored = score_pair(gold, prediction)
    assert scored.verdicts["standard"].correct is False
    assert scored.diagnosis.differences[0].kind == kind
    assert words in scored.diagnosis.differences[0].message


@pytest.mark.parametrize(
    ("gold", "prediction"),
    [
        (
            f"SELECT o.customer_id, city {ORDERS}",
            "SELECT city, c.id FROM customers c, orders WHERE c.id = customer_id",
        ),
        (f"{NAMES} WHERE id BETWEEN 2 AND 4", f"{NAMES} WHERE 4 >= id AND NOT id < 2.0"),
        (f"{NAMES} WHERE sku IN ('7', \"34\")", f"{NAMES} WHERE sku = 34 OR sku == '7'"),
        (f"{NAMES} WHERE id NOT IN (1)", f"{NAMES} WHERE id <> 1"),
        (
            f"{CITIES} GROUP BY city HAVING count(*) > 1",
            "SELECT city, count(id) n FROM customers GROUP BY 1 HAVING n >= 2",
        ),
        ("SELECT DISTINCT city FROM customers", "SELECT city FROM customers GROUP BY city"),
        (f"{NAMES} ORDER BY name ASC", "SELECT name AS n FROM products p ORDER BY 1"),
        ("SELECT ifnull(stock, 0) FROM products", "SELECT coalesce(stock, 0) FROM products"),
        (
            "SELECT CAST(sum(iif(stock > 2, 1, 0)) AS REAL) * 100 / count(*) FROM products",
            "SELECT 100.0 * (count(CASE WHEN stock > 2 THEN id END) * 1.0 / count(1)) FROM products",
        ),
    ],
)
def test_equivalent_spellings_are_no_differences(score_pair, gold, prediction):
    assert score_pair(gold, prediction).diagnosis.differences == ()


def test_the_result_says_which_of_several_differences_matters(score_pair):
    prediction = "SELECT status FROM orders WHERE id < 99"
    differences = score_pair(
        "SELECT DISTINCT status FROM orders WHERE id < 50", prediction
    ).diagnosis.differences
    assert [it.kind for it in differences] == ["missing_distinct", "wrong_value"]


def test_an_empty_table_says_nothing_of_its_values(score_pair, tmp_path):
    database = Database(make_database(tmp_path / "t.sqlite", "CREATE TABLE t (a)"))
    scored = score_pair(
        "SELECT count(*) FROM t WHERE a = 'x'", "SELECT a FROM t WHERE a = 'y'", database=database
    )
    assert "wrong_value" in [it.kind for it in scored.diagnosis.differences]


_atoms = st.sampled_from(
    ["id", "name", "p.price", "nope", "*", "1", "-2.50", "'x'", '"y"', "NULL", "x'00'", "TRUE"]
)
_FORMS = [
    *("{} + {}", "{} * {} / 2", "{} = {}", "{} IS NOT {}", "{} IN ({})", "{} IN ()", "({}, {})", "NOT {}"),
    *(
        "{} BETWEEN {} AND 9",
        "{} OR {}",
        "NOT ({} AND {})",
        "{} LIKE {} ESCAPE 'e'",
        "CAST({} AS REAL)",
        "count(DISTINCT {})",
        "sum({})",
    ),
    *(
        "max({}, {})",
        "iif({}, {}, 0)",
        "CASE {} WHEN 1 THEN {} END",
        "rank() OVER (ORDER BY {})",
        "{} COLLATE NOCASE",
    ),
    *("(SELECT max({}) FROM orders WHERE {})", "EXISTS (SELECT {})", "{} IN orders", "count()", "date({})"),
]
_expressions = st.recursive(
    _atoms, lambda inner: st.builds(str.format, st.sampled_from(_FORMS), inner, inner), max_leaves=5
)
_SHAPES = [
    "SELECT {} FROM products p WHERE {} GROUP BY {}",
    "SELECT {} FROM products p JOIN json_each({}) ORDER BY {} LIMIT 1",
    "WITH t(a) AS (VALUES ({})) SELECT * FROM t, (SELECT {}) UNION SELECT {} FROM orders NATURAL JOIN t",
]
_queries = st.builds(str.format, st.sampled_from(_SHAPES), _expressions, _expressions, _expressions)


@given(_queries, _queries)
def test_any_two_queries_can_be_compared_and_none_differs_from_itself(shop, gold, prediction):
    """Called directly, since scoring would hide an exception here."""
    if not (parse_query(gold) and parse_query(prediction)):
        return
    catalog = Workspace(Database(shop), None).catalog
    selects = [resolve(sql, catalog) for sql in (gold, gold, prediction)]
    assert reduce_to_clauses(selects[0], catalog) == reduce_to_clauses(selects[1], catalog)
    one, again, other = (Outline(select, catalog) for select in selects)
    assert find_differences(one, again, catalog) == []
    assert all(it.kind in MISTAKES and it.message for it in find_differences(one, other, catalog))
