import threading

import psutil
import pytest

from sqlsight.errors import InputError
from sqlsight.evaluation import score
from sqlsight.evaluation.summary import summarise
from sqlsight.records import Database, Dataset, Question, Run, ScoringOptions

FOREVER = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n"


def dataset_of(shop, *questions):
    return Dataset(questions, {"shop": Database(shop)})


def verdicts(shop, predictions, **options):
    dataset = dataset_of(shop, *(Question("?", ("SELECT 1",), "shop") for _ in predictions))
    [run] = score(
        dataset, [Run("run", dict(enumerate(predictions)))], ["standard"], ScoringOptions(**options)
    )
    return [result.verdicts["standard"] for result in run.results]


def test_results_come_back_by_run_and_in_question_order(shop):
    questions = [Question("?", (f"SELECT {n % 50}",), "shop" if n % 7 else "absent") for n in range(120)]
    runs = [Run("all", {n: f"SELECT {n}" for n in range(120)}), Run("some", {3: "SELECT 3", 53: "SELECT 3"})]
    whole, partial = score(dataset_of(shop, *questions), runs, ["standard", "bird"], ScoringOptions())
    assert [it.verdicts["bird"].correct for it in whole.results] == [
        n < 50 if n % 7 else None for n in range(120)
    ]
    assert whole.results[0].verdicts["standard"].status == "no_database"
    assert [(it.index, it.verdicts["standard"].correct) for it in partial.results] == [(3, True), (53, True)]


def test_a_function_call_that_cannot_be_interrupted_costs_one_prediction(shop):
    stuck = "SELECT instr(hex(zeroblob(9000000)), hex(zeroblob(4000000)) || '1')"
    assert [it.status for it in verdicts(shop, [stuck, "SELECT 1"], timeout=0.5)] == ["timeout", "ok"]


def test_memory_is_limited(shop):
    wide = "SELECT " + ", ".join(f"zeroblob(90000000 + id + {n}) || 'a'" for n in range(30)) + " FROM orders"
    long = "SELECT zeroblob(50000000) FROM orders a, orders b"
    statuses = [it.status for it in verdicts(shop, [wide, long, "SELECT zeroblob(200000000)", "SELECT 1"])]
    assert statuses == ["too_large", "too_large", "too_large", "ok"]


def test_cancelling_stops_the_workers(shop):
    def cancel(*_):
        raise KeyboardInterrupt

    before = set(psutil.Process().children())
    dataset = dataset_of(shop, Question("?", ("SELECT 1",), "shop"))
    with pytest.raises(KeyboardInterrupt):
        score(dataset, [Run("run", {0: FOREVER})], ["standard"], ScoringOptions(3600), progress=cancel)
    assert set(psutil.Process().children()) <= before


def test_scoring_works_from_a_thread(shop):
    found = []
    thread = threading.Thread(target=lambda: found.extend(verdicts(shop, ["SELECT 1", "SELECT 2"])))
    thread.start()
    thread.join()
    assert [it.correct for it in found] == [True, False]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"timeout": 0}, "timeout"),
        ({"timeout": float("nan")}, "timeout"),
        ({"plug_values": True}, "spider rules only"),
        ({"dialect": "klingon"}, "postgres"),
    ],
)
def test_bad_options_are_named(shop, options, words):
    with pytest.raises(InputError, match=words):
        verdicts(shop, ["SELECT 1"], **options)


def test_summary_by_turn_and_interaction(shop):
    golds = ["SELECT 1", "SELECT 1", "SELECT 1", "SELECT nope", "SELECT 1", "SELECT 1"]
    questions = (Question("?", (gold,), "shop", dialogue=n // 2, turn=n % 2) for n, gold in enumerate(golds))
    dataset = dataset_of(shop, *questions)
    run = Run("run", dict(enumerate(["SELECT 1", "SELECT 2", "SELECT 1", "SELECT 1", "SELECT 1"])))
    summary = summarise(dataset, score(dataset, [run], ["standard"], ScoringOptions())[0], "standard")
    assert summary.overall.execution == (3, 4)
    assert {turn: it.execution for turn, it in summary.by_turn.items()} == {
        "turn 1": (3, 3),
        "turn 2": (0, 1),
    }
    assert summary.interactions.execution == (1, 2)
    assert summary.statuses == {"ok": 4, "gold_error": 1}
