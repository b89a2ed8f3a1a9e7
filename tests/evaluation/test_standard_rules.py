import pytest
from hypothesis import given
from hypothesis import strategies as st

from sqlsight.records import Database
from tests.scoring_fixtures import make_database

DEAREST = "SELECT name FROM products ORDER BY price DESC"
COLUMNS = ["id", "name", '"group"', "price", "sku", "stock", "price * 3", "stock > 5", "NULL"]
CONDITIONS = ["1", "price > 10", "stock IS NULL", "id > 99", "\"group\" = 'kitchen'"]

outputs = st.lists(st.sampled_from(COLUMNS), min_size=1, max_size=6)
conditions = st.sampled_from(CONDITIONS)
orders = st.sampled_from(
    ["", "ORDER BY price", "ORDER BY price DESC LIMIT 2", 'ORDER BY "group" LIMIT 3 OFFSET 2', "LIMIT 3"]
)


def query(columns, condition, ending=""):
    return f"SELECT {', '.join(columns)} FROM products WHERE {condition} {ending}"


@given(outputs, conditions, orders)
def test_a_gold_matches_itself(judge, columns, condition, ending):
    gold = query(columns, condition, ending)
    for rules in ("standard", "spider", "bird"):
        verdict = judge(gold, gold, rules)
        assert verdict.correct
        assert verdict.clauses.exact
        assert "passed_by_tie" not in verdict.flags


@given(outputs, conditions, orders, st.data())
def test_shuffling_columns_never_changes_the_verdict(judge, columns, condition, ending, data):
    gold = query(columns, condition, ending)
    other = data.draw(st.just(columns) | outputs)
    rest = data.draw(st.just(condition) | conditions), data.draw(st.just(ending) | orders)
    shuffled = data.draw(st.permutations(other))
    assert judge(gold, query(other, *rest)).correct == judge(gold, query(shuffled, *rest)).correct


@given(outputs, conditions, st.integers(1, 10), st.data())
def test_shuffling_unordered_rows_never_changes_the_verdict(judge, columns, condition, step, data):
    gold = query(columns, condition)
    other = data.draw(st.just(columns) | outputs), data.draw(st.just(condition) | conditions)
    shuffled = query(*other, f"ORDER BY id * {step} % 11")
    assert judge(gold, query(*other)).correct == judge(gold, shuffled).correct


@given(st.sampled_from(COLUMNS[2:]), st.integers(1, 8), st.integers(0, 7), st.integers(1, 10))
def test_any_way_to_break_ties_is_right(judge, key, limit, offset, step):
    gold = f"SELECT id FROM products ORDER BY {key} LIMIT {limit} OFFSET {offset}"
    assert judge(gold, gold.replace(" LIMIT", f", id * {step} % 11 LIMIT")).correct


@pytest.mark.parametrize(
    ("gold", "prediction", "correct", "flags"),
    [
        (f"{DEAREST} LIMIT 2", f"{DEAREST} LIMIT 2", True, {"gold_tie"}),
        (f"{DEAREST} LIMIT 2", f"{DEAREST}, id DESC LIMIT 2", True, {"gold_tie", "passed_by_tie"}),
        (f"{DEAREST} LIMIT 2, 2", f"{DEAREST}, id DESC LIMIT 2, 2", True, {"gold_tie", "passed_by_tie"}),
        (f"{DEAREST} LIMIT 2", "VALUES ('Desk'), ('Lamp')", False, {"gold_tie"}),
        (f"{DEAREST} LIMIT 2", "VALUES ('Kettle'), ('Toaster')", False, {"gold_tie"}),
        (f"{DEAREST} LIMIT 2", "VALUES ('Toaster'), ('Desk')", False, {"gold_tie"}),
        (f"{DEAREST} LIMIT 3", f"{DEAREST}, id DESC LIMIT 3", True, set()),
        (f"{DEAREST} LIMIT 3", "VALUES ('Desk'), ('Kettle'), ('Kettle')", False, set()),
        (f"{DEAREST}; -- done", f"{DEAREST}, id DESC", True, set()),
        (DEAREST, "SELECT id, name FROM products ORDER BY price DESC", False, {"extra_columns"}),
        (DEAREST, "SELECT id, sku FROM products ORDER BY price DESC", False, set()),
        ("SELECT id FROM products WHERE 0", "SELECT id, sku FROM products WHERE 0", False, {"gold_empty"}),
        (DEAREST, f"Here it is:\n```sql\n{DEAREST}\n```\nDone.", True, {"extracted"}),
        (
            "SELECT name, price FROM products UNION SELECT name, 0 FROM customers ORDER BY price LIMIT 1",
            "SELECT 'Gift card', NULL",
            True,
            set(),
        ),
        (
            "SELECT city, 1 AS n FROM customers WHERE id < 4 UNION SELECT 'x', 2 ORDER BY n LIMIT 1",
            "SELECT 1, 'Zürich'",
            True,
            {"gold_tie", "passed_by_tie"},
        ),
    ],
)
def test_verdict_and_flags(judge, gold, prediction, correct, flags):
    verdict = judge(gold, prediction)
    assert (verdict.correct, set(verdict.flags)) == (correct, flags)


def test_ties_follow_the_columns_collation(judge, tmp_path):
    script = "CREATE TABLE t (w TEXT COLLATE NOCASE); INSERT INTO t VALUES ('a'), ('A'), ('b')"
    database = Database(make_database(tmp_path / "t.sqlite", script))
    gold = "SELECT w FROM t ORDER BY w"
    assert judge(gold, "VALUES ('A'), ('a'), ('b')", database=database).correct
    assert not judge(gold, "VALUES ('A'), ('b'), ('a')", database=database).correct


def test_a_tie_longer_than_the_first_look_ahead(judge):
    numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 30000)"
    gold = f"{numbers} SELECT i FROM n ORDER BY i % 2 LIMIT 1"
    assert judge(gold, "SELECT 29998").correct
    assert not judge(gold, "SELECT 29999").correct


def test_a_failing_gold_is_not_charged_to_the_model(judge):
    verdict = judge("SELECT nope FROM products", "SELECT 1")
    assert (verdict.correct, verdict.status, verdict.error) == (None, "gold_error", "no such column: nope")


def test_one_of_several_golds_is_enough(score_pair):
    golds = ["SELECT nope FROM products", "SELECT id FROM products", "SELECT name FROM products"]
    scored = score_pair(golds, "SELECT name FROM products")
    assert scored.verdicts["standard"].correct
    assert scored.verdicts["standard"].clauses.exact
    assert scored.diagnosis.gold_index == 2


@pytest.mark.parametrize("rules", ["standard", "spider", "bird"])
def test_a_prediction_must_match_on_every_database_of_a_suite(judge, tmp_path, rules):
    first, second = (
        make_database(tmp_path / f"{value}.sqlite", f"CREATE TABLE t (a); INSERT INTO t VALUES ({value})")
        for value in (7, 5)
    )
    pair = "SELECT a FROM t WHERE a > 5", "SELECT a FROM t WHERE a >= 5"
    assert judge(*pair, rules, database=Database(first)).correct
    assert not judge(*pair, rules, database=Database(first, (second,))).correct


@pytest.mark.parametrize(
    ("prediction", "words"),
    [("SELECT " + "1," * 60_000 + "1", "characters"), ("SELECT " + "(" * 70 + "1" + ")" * 70, "deep")],
    ids=["long", "deep"],
)
def test_sql_past_the_limits_is_named(judge, prediction, words):
    verdict = judge("SELECT 1", prediction)
    assert verdict.status == "too_large"
    assert words in verdict.error
    assert judge(prediction, "SELECT 1").status == "gold_error"


def test_another_dialect_is_translated(judge):
    gold = "SELECT name FROM products WHERE name ILIKE 'k%' AND price::int = 40"
    assert judge(gold, "```sql\nSELECT 'Kettle'::text\n```", dialect="postgres").correct
    assert judge(gold, gold).status == "gold_error"
    assert "cannot be translated from postgres" in judge(gold, "SELECT (", dialect="postgres").error


FRAGMENTS = [
    *"SELECT FROM WHERE JOIN ON AS ( ) , ; * . products p name id 1 'a' ' \" ` ``` = < NOT IN AND OR".split(),  # noqa: SIM905
    *("ORDER BY", "GROUP BY", "LIMIT", "UNION", "WITH", "count", "--", "/*", "\n", "\0", "é", "VALUES", "by"),
]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=14), st.sampled_from(["standard", "spider", "bird"]))
def test_no_text_ends_a_run(judge, words, rules):
    for text in (" ".join(words), " ".join(["SELECT", *words]), " ".join([DEAREST, *words])):
        assert judge(DEAREST, text, rules).correct is not None
        assert judge(text, DEAREST, rules).status in ("ok", "gold_error")
