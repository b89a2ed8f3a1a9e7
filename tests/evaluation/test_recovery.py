import json
import os
import signal
import sqlite3
from contextlib import closing
from functools import partial

import psutil
import pytest

from sqlsight.evaluation.batch import Answer, Batch, Method
from sqlsight.evaluation.processes.pools import local_pool
from sqlsight.evaluation.processes.recovery import score_in
from sqlsight.evaluation.processes.worker import CrashError, Worker
from sqlsight.records import Database, ScoringOptions
from tests.store_fixtures import wait_for

STUCK = "SELECT instr(hex(zeroblob(9000000)), hex(zeroblob(4000000)) || '1')"
INNOCENT = [(f"SELECT {n}", f"SELECT {n - n % 2}") for n in range(45)]


@pytest.fixture
def evaluate(spawn, crashable, shop, tmp_path):
    """Starts the command on pairs of gold and prediction. Calling what it returns gives the records."""

    def start(pairs, *options):
        questions, output = tmp_path / "questions.jsonl", tmp_path / "records.jsonl"
        questions.write_text("".join(json.dumps({"gold": g, "prediction": p}) + "\n" for g, p in pairs))
        arguments = ["evaluate", questions, "--databases", shop, "--output", output, *options]
        process = spawn("-m", "sqlsight", *arguments, **crashable)

        def records():
            _, complaints = process.communicate(timeout=240)
            assert (process.returncode, "Traceback" in complaints) == (0, False), complaints
            return [json.loads(line) for line in output.read_text().splitlines()]

        return records

    return start


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.stop()


def unwatched():
    pass


def batch_of(shop, *pairs):
    return Batch(Database(shop), {((gold,), None): {Answer(it, False): []} for gold, it in pairs})


def test_a_crash_costs_only_the_query_that_causes_it(evaluate):
    guilty = [
        ("SELECT 2", "SELECT segfault()"),
        ("SELECT 4", "SELECT kill()"),
        ("SELECT segfault()", "SELECT 1"),
        (["SELECT segfault()", "SELECT 1"], "SELECT 1"),
    ]
    *others, crashed, killed, bad_gold, alternative = evaluate(INNOCENT + guilty)()
    assert others == evaluate(INNOCENT)()
    assert [(it["status"], it["correct"]) for it in (crashed, killed, bad_gold, alternative)] == [
        ("crashed", False),
        ("crashed", False),
        ("gold_error", None),
        ("ok", True),
    ]
    assert crashed["error"] == bad_gold["error"] == "the process that ran it crashed (Segmentation fault)"
    assert "lack of memory" in killed["error"]
    assert (crashed["hardness"], crashed["exact_match"]) == (others[2]["hardness"], False)


def test_a_worker_killed_from_outside_costs_nothing(evaluate, tmp_path):
    pairs = [*INNOCENT, ("SELECT 1", f"SELECT pause('{tmp_path / 'paused'}')")]
    records = evaluate(pairs, "--timeout=3600")
    wait_for((tmp_path / "paused").is_symlink)
    os.kill(int(str((tmp_path / "paused").readlink())), signal.SIGKILL)
    disturbed = records()
    assert disturbed[-1]["correct"]
    assert disturbed == evaluate(pairs)()


def test_a_stuck_query_ends_with_its_question(worker, shop):
    first = psutil.Process(worker.call(os.getpid, unwatched))
    method = Method(("spider",), ScoringOptions(timeout=1), diagnose=False)
    batch = batch_of(shop, ("SELECT 1", STUCK), ("SELECT 2", "SELECT 2"))
    assert [it.verdicts["spider"].status for it in score_in(worker, batch, method, unwatched)] == [
        "timeout",
        "ok",
    ]
    assert not first.is_running()


def test_a_worker_outlives_errors_and_is_replaced_after_exhaustion(worker, tmp_path):
    first = worker.call(os.getpid, unwatched)
    with pytest.raises(FileNotFoundError, match="absent"):
        worker.call((tmp_path / "absent").stat, unwatched)
    assert worker.call(os.getpid, unwatched) == first
    with pytest.raises(CrashError, match="ran out of memory"):
        worker.call(partial(bytes, 2**60), unwatched)
    assert worker.call(os.getpid, unwatched) != first


def test_batches_are_taken_only_as_workers_come_free(shop):
    taken = []
    batches = (taken.append(n) or batch_of(shop, ("SELECT 1", "SELECT 1")) for n in range(100_000))
    finished = local_pool(batches, Method(("spider",), ScoringOptions(), diagnose=False))
    next(filter(None, finished))
    finished.close()
    assert len(taken) <= 4 * os.cpu_count()


def test_a_crash_on_a_generated_database_leaves_the_verdict(evaluate, shop):
    with closing(sqlite3.connect(shop)) as connection:
        [(orders,)] = connection.execute("SELECT count(*) FROM orders")
    prediction = f"SELECT count(*) * segfault_unless(count(*) = {orders}) FROM orders"
    [record] = evaluate([("SELECT count(*) FROM orders", prediction)], "--verify")()
    assert (record["correct"], record["flags"]) == (True, ["unverified"])
