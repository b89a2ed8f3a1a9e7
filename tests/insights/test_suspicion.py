import json

import pytest

import sqlsight
from benchmarks.suspicion import found, later_changed, newer_runs
from sqlsight.insights import suspicion as golds
from sqlsight.records import Doubt

CHEAPEST = "SELECT name FROM products WHERE price = (SELECT min(price) FROM products)"
DEAREST = [
    "SELECT name FROM products WHERE price = (SELECT max(price) FROM products)",
    "SELECT name FROM products ORDER BY price DESC LIMIT 1",
    "SELECT 'Desk'",
]


@pytest.fixture
def suspect(shop, tmp_path):
    def run(gold, *predictions, **question):
        path = tmp_path / "questions.jsonl"
        path.write_text(
            json.dumps({"question": "Which?", "answer" if question else "gold": gold, **question})
        )
        runs = {f"run {at}": [prediction] for at, prediction in enumerate(predictions)}
        return sqlsight.evaluate(path, runs, databases=None if question else shop)

    return run


def test_runs_that_agree_on_another_answer_are_named(suspect):
    results = suspect(CHEAPEST, *DEAREST, "SELECT 'Lamp'")
    assert results.suspicions[0].agreeing == ("run 0", "run 1", "run 2")
    assert {(it["gold_suspicion"], *it["gold_suspicion_reasons"]) for it in results} == {
        (0.544, "differs from an answer on which 3 of 4 runs agree", "is matched by none of 4 runs")
    }


def test_one_run_is_enough_for_the_golds_own_signs(suspect):
    [record] = suspect("SELECT colour", "SELECT 1")
    assert (record["gold_suspicion"], record["gold_suspicion_reasons"]) == (
        1,
        ["fails: no such column: colour"],
    )


def test_one_failure_says_nothing_against_a_sound_gold(suspect):
    [record] = suspect(CHEAPEST, DEAREST[0])
    assert (record["gold_suspicion"], record["gold_suspicion_reasons"]) == (0, [])


@pytest.mark.parametrize(
    ("type", "gold", "answers"),
    [
        ("number", "7", ["1,200.50", "1200.5"]),
        ("category", "Oslo", ["Cork", "'Cork'"]),
        ("boolean", "True", ["No.", "False"]),
        ("list[number]", "[1]", ["[2, 3]", "[3.0 2.0]"]),
        ("list[category]", "['a']", ["['b', 'c']", "c, b"]),
    ],
)
def test_typed_answers_agree_however_they_are_written(suspect, type, gold, answers):
    assert suspect(gold, *answers, gold, "", type=type).suspicions[0].agreeing == ("run 0", "run 1")


def test_agreement_raises_suspicion_and_passes_lower_it():
    doubts = (Doubt("gold_empty", "returns no rows"),)
    against, beside = golds.Testimony(False, "same", doubts), golds.Testimony(True, None, doubts)
    crowds = [[beside] * 3, [beside], [against], [against] * 2, [against] * 7]
    scores = [golds.suspicion(dict(zip("abcdefg", it, strict=False))).score for it in crowds]
    assert 0 < scores[0] < scores[1] < scores[2] < scores[3] < scores[4] < 1


def test_testimony_survives_being_stored():
    given = golds.Testimony(False, "digest", (Doubt("gold_tie", "cuts a tie"),))
    assert golds.Testimony.from_json(json.loads(json.dumps(given))) == given


def test_golds_that_spiders_authors_corrected_rank_high(benchmark_data):
    spider = benchmark_data / "spider"
    changed = later_changed(spider)
    results = sqlsight.evaluate(spider / "dev_gold_2018.sql", newer_runs(spider))
    assert len(changed) == 18
    assert found(results.suspicions, changed) >= 9
