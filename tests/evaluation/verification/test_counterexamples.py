import os
import subprocess
import sys

import pytest

import sqlsight
from sqlsight.errors import InputError
from sqlsight.evaluation.trials.counterexamples import open_counterexample
from sqlsight.records import Database

JOINED = "FROM customers AS c JOIN orders AS o ON o.customer_id = c.id"
LUCKY = {
    "a boundary": ("SELECT id FROM products WHERE stock > 20", "SELECT id FROM products WHERE stock >= 20"),
    "a float boundary": (
        "SELECT id FROM products WHERE price < 30",
        "SELECT id FROM products WHERE price <= 30",
    ),
    "a year": (
        "SELECT id FROM orders WHERE strftime('%Y', placed_on) = '2025'",
        "SELECT id FROM orders WHERE placed_on >= '2025-01-01'",
    ),
    "an empty gold": ("SELECT id FROM customers WHERE city = 'Lima'", "SELECT id FROM customers WHERE 0"),
    "a pattern": (
        "SELECT id FROM customers WHERE city = 'Oslo'",
        "SELECT id FROM customers WHERE city LIKE 'Os%'",
    ),
    "a NULL": ("SELECT count(*) FROM orders WHERE id = 1", "SELECT count(discount) FROM orders WHERE id = 1"),
    "a duplicate": (
        "SELECT city FROM customers WHERE name = 'Ada'",
        "SELECT DISTINCT city FROM customers WHERE name = 'Ada'",
    ),
    "an unmatched row": (
        f"SELECT DISTINCT c.id {JOINED} WHERE c.city = 'Oslo'",
        "SELECT id FROM customers WHERE city = 'Oslo'",
    ),
    "a count": (
        "SELECT status FROM orders GROUP BY status HAVING count(*) > 12",
        "SELECT status FROM orders GROUP BY status HAVING count(*) >= 12",
    ),
    "a sort key": ("SELECT id FROM orders ORDER BY id", "SELECT id FROM orders ORDER BY placed_on, id"),
    "the top row": (
        "SELECT id FROM products ORDER BY price DESC LIMIT 1",
        "SELECT id FROM products ORDER BY resale_value DESC LIMIT 1",
    ),
    "a bare column that its group settles": (
        f"SELECT c.name {JOINED} GROUP BY c.id HAVING count(*) > 1",
        f"SELECT c.name {JOINED} GROUP BY c.id HAVING count(*) = 2",
    ),
    "an alias in HAVING": (
        "SELECT status AS s, count(*) AS n FROM orders GROUP BY s HAVING n > 4 AND s != ''",
        "SELECT status, count(*) FROM orders GROUP BY 1 HAVING count(*) > 3",
    ),
    "a correlated LIMIT": (
        "SELECT id, (SELECT id FROM orders WHERE customer_id = c.id "
        "ORDER BY placed_on LIMIT 1) FROM customers c",
        "SELECT id, (SELECT min(id) FROM orders WHERE customer_id = c.id) FROM customers c",
    ),
    "a window over a star": (
        "SELECT id, n FROM (SELECT *, row_number() OVER w AS n "
        "FROM orders WINDOW w AS (ORDER BY id) LIMIT 50)",
        "WITH t AS (SELECT id, rank() OVER (ORDER BY placed_on, id) AS n FROM orders) SELECT * FROM t",
    ),
    "a CASE in an aggregate": (
        "SELECT CASE WHEN count(*) > 0 THEN 1.0 * sum(CASE "
        "WHEN stars > 3 THEN 1 END) / count(*) END FROM reviews",
        "SELECT 1.0 * count(*) FILTER (WHERE stars IN (4, 5)) / count(product_id) + 0 * max(id) FROM reviews "
        "WHERE stars != 0",
    ),
    "a compound with LIMIT": (
        "SELECT id FROM orders UNION SELECT id FROM reviews ORDER BY 1 DESC LIMIT 1",
        "SELECT max(id) FROM orders",
    ),
}


@pytest.mark.parametrize(("gold", "prediction"), LUCKY.values(), ids=LUCKY)
def test_a_lucky_pass_gets_a_small_valid_counterexample(verified, check_counterexample, gold, prediction):
    script = verified(gold, prediction).counterexample
    assert script
    assert check_counterexample(script, gold, prediction) <= (20 if "12" in gold else 7)


def test_the_script_has_only_the_tables_needed(verified):
    script = verified(*LUCKY["a boundary"]).counterexample
    assert script.count("CREATE") == 1
    assert script.endswith(");\n")
    assert ", 20, " in script


def test_a_literal_stays_a_value(verified, check_counterexample):
    gold = "SELECT id FROM customers WHERE city = 'x''); DROP TABLE customers; --'"
    assert (
        check_counterexample(verified(gold, "SELECT 1 WHERE 0").counterexample, gold, "SELECT 1 WHERE 0") == 1
    )


def test_one_matching_gold_is_enough(verified):
    gold, prediction = LUCKY["a boundary"]
    assert verified([gold, "SELECT id FROM products WHERE stock > 19"], prediction).flags == ()
    assert verified([gold, "SELECT id FROM products WHERE stock > 21"], prediction).counterexample
    assert verified([gold, "SELECT absent"], prediction).counterexample


@pytest.mark.parametrize(
    ("rules", "options", "lucky"),
    [("spider", {}, False), ("spider", {"keep_distinct": True}, True), ("bird", {}, False)],
)
def test_a_benchmarks_rules_must_fail_it_too(verified, rules, options, lucky):
    assert bool(verified(*LUCKY["a duplicate"], rules, **options).counterexample) == lucky
    assert verified(*LUCKY["a boundary"], rules, **options).counterexample


def test_plugged_values_are_plugged_on_generated_databases_too(verified):
    gold = "SELECT id FROM products WHERE stock > 20"
    assert not verified(
        gold, "SELECT id FROM products WHERE stock > 1", "spider", plug_values=True
    ).counterexample
    assert verified(
        gold, "SELECT id FROM products WHERE stock >= 1", "spider", plug_values=True
    ).counterexample


def test_a_result_table_cannot_be_tried(verified):
    assert verified("SELECT count(*) FROM orders", "[[10]]", kind="rows").flags == ("unverified",)


def test_a_test_suite_is_passed_first(judge, verified, shop, database_of):
    gold, prediction = LUCKY["a boundary"]
    other = database_of("CREATE TABLE products (id, stock); INSERT INTO products VALUES (1, 20)")
    assert judge(gold, prediction, database=Database(shop, (other.path,)), verify=True).flags == ()
    assert verified(gold, prediction, database=Database(shop, (shop,))).counterexample


def test_it_does_not_depend_on_hashing_or_on_other_questions(verified, shop, tmp_path):
    questions = tmp_path / "questions.tsv"
    pairs = [LUCKY["a duplicate"], LUCKY["a bare column that its group settles"]]
    questions.write_text(
        "".join(f"{gold}\t{prediction}\n" for gold, prediction in [("gold", "prediction"), *pairs])
    )
    code = (
        "import sqlsight; "
        f"results = sqlsight.evaluate({str(questions)!r}, databases={str(shop)!r}, verify=True);"
        "print(ascii([it['counterexample'] for it in results]))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    printed = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    assert printed.stdout.strip() == ascii([verified(*it).counterexample for it in pairs])


def test_a_counterexample_opens_as_a_database(verified, judge):
    gold, prediction = LUCKY["a boundary"]
    with open_counterexample(verified(gold, prediction).counterexample) as database:
        assert judge(gold, prediction, database=database).correct is False
    assert not database.path.exists()


@pytest.mark.parametrize("script", ["ATTACH '{}' AS other", "VACUUM INTO '{}'", "CREATE"])
def test_an_opened_script_writes_no_other_file(script, tmp_path):
    with (
        pytest.raises(InputError, match="cannot be built"),
        open_counterexample(script.format(tmp_path / "x")),
    ):
        pass
    assert list(tmp_path.iterdir()) == []


def test_every_counterexample_to_a_real_run_holds(benchmark_data, check_counterexample):
    spider = benchmark_data / "spider"
    results = sqlsight.evaluate(
        spider / "dev.json", spider / "predictions" / "dail_sql_gpt4.txt", verify=True
    )
    lucky = [it for it in results if it["counterexample"]]
    assert len(lucky) >= 40
    for it in lucky:
        assert it["correct"]
        assert check_counterexample(it["counterexample"], it["gold"], it["prediction"]) <= 15
