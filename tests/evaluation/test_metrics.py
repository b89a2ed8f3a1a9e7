import pytest

NAMES = "SELECT name FROM products WHERE id <= 4"


@pytest.mark.parametrize(
    ("gold", "prediction", "metrics"),
    [
        (NAMES, "SELECT name, id FROM products WHERE id <= 2", (0.5, 0.5, 0.5, 0, None)),
        (f"{NAMES} ORDER BY id", f"{NAMES} ORDER BY id DESC", (1, 1, 1, 1, 0)),
        (f"{NAMES} ORDER BY price DESC LIMIT 2", "VALUES ('Desk'), ('Toaster')", (1, 1, 1, 1, 1)),
        (f"{NAMES} ORDER BY id", "SELECT nope", (0, 0, 0, 0, 0)),
        (NAMES, "", (0, 0, 0, 0, None)),
        ("SELECT nope", NAMES, None),
    ],
)
@pytest.mark.parametrize("rules", ["standard", "spider", "bird"])
def test_every_result_has_the_metrics_of_the_standard_execution(score_pair, rules, gold, prediction, metrics):
    assert score_pair(gold, prediction, rules).metrics == metrics


KETTLE = "SELECT name, price, sku, id FROM products WHERE id = 1"


@pytest.mark.parametrize(
    ("gold", "answer", "correct"),
    [
        (KETTLE, '[["Kettle", "40", "101", "1"]]', True),
        (KETTLE, "[(1, 101, ' Kettle ', '40.00')]", True),
        (KETTLE, '[{"n": "Kettle", "p": 40, "s": "101", "i": 1}]', True),
        (KETTLE, '[["kettle", "40", "101", "1"]]', False),
        (KETTLE, '[["Kettle", "40"], ["101", "1", "x"]]', False),
        ("SELECT sku FROM products WHERE id = 5", '[["0033"]]', True),
        ("SELECT sku FROM products WHERE id = 5", "[[33]]", False),
        ("SELECT id, CAST(id AS TEXT) FROM products WHERE id < 3", '[["2", "2"], ["1", "1"]]', True),
        ("SELECT city FROM customers WHERE id > 5", '["None", "Cork", null]', True),
        ("VALUES ('None'), (NULL)", '["None", "NULL"]', True),
        ("VALUES (1), ('n/a'), ('2')", '["1", "n/a", "2"]', True),
        ("SELECT 1234567, 0.1 * 3, 1", '[["1,234,567", "0.3", "True"]]', True),
        ("SELECT 12", '[["1,2"]]', False),
        ("SELECT count(*) FROM orders", "10", True),
        ("SELECT id FROM orders WHERE id < 3 ORDER BY id DESC", '["1", "2"]', False),
        ("SELECT id, status FROM orders WHERE 0", "[]", True),
        ("SELECT 1.5", f"[[{'9' * 400}]]", False),
    ],
)
def test_a_table_is_read_by_the_golds_types(score_pair, gold, answer, correct):
    scored = score_pair(gold, answer, kind="rows")
    verdict = scored.verdicts["standard"]
    assert (verdict.correct, verdict.status) == (correct, "ok")
    assert (verdict.clauses, scored.diagnosis) == (None, None)
    assert scored.metrics is not None


@pytest.mark.parametrize("answer", ["", "I cannot tell.", NAMES, "[[[1]]]", "[" * 9999, "__import__('os')"])
def test_an_answer_that_is_no_table_is_a_format_error(score_pair, answer):
    scored = score_pair(NAMES, answer, kind="rows")
    assert (scored.verdicts["standard"].status, scored.metrics.cell_recall) == ("format_error", 0)
