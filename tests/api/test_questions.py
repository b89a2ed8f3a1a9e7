import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from sqlsight.evaluation.trials import workers as trial_workers
from sqlsight.execution.runner import QueryRunner
from sqlsight.records import ScoringOptions
from tests.store_fixtures import ENDLESS, PREDICTIONS

COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT {}) SELECT i FROM n"


@pytest.fixture
def attempt(client, bring_in, pets):
    run = bring_in(pets.mixed).runs[0]

    def send(index=0, **body):
        reply = client.post(f"/api/runs/{run.id}/questions/{index}/trial", json=body)
        assert reply.status_code == 200, reply.json
        return reply.json

    return send


def rows(excerpt):
    return [(row["mark"], *row["cells"]) for row in excerpt["rows"]]


def test_context_has_mentions_and_every_other_runs_answer(client, bring_in, pets):
    mixed, perfect = bring_in(pets.mixed, pets.perfect).runs
    found = client.get(f"/api/runs/{mixed.id}/questions/2?rules=spider").json
    assert [(it["kind"], it["name"], len(it["prediction"])) for it in found["mentions"]] == [
        ("column", "name", 1),
        ("value", "'dog'", 0),
    ]
    ((other, verdict),) = ((it["run"], it["verdict"]) for it in found["other_answers"])
    assert (other, verdict["rules"], verdict["correct"]) == (perfect.id, "spider", True)
    assert client.get(f"/api/runs/{mixed.id}/questions/4").status_code == 404


def test_results_are_marked_as_the_rules_compare_them(attempt, monkeypatch):
    monkeypatch.delattr(QueryRunner, "run")  # No query may run in the server's process.
    wrong = attempt(2)
    assert rows(wrong["gold"]) == [("missing", "Rex"), ("missing", "Fido")]
    assert rows(wrong["prediction"]) == [("extra", "Tom")]
    assert attempt(1)["prediction"]["marks"] == {"same": 2, "extra": 1}
    under_spider = attempt(1, rules="spider")
    assert (under_spider["prediction"]["marks"], under_spider["rewritten"]) == ({"same": 3}, True)

    failing = attempt(3)
    assert (failing["verdict"]["status"], failing["prediction"]) == ("error", None)
    assert rows(failing["gold"]) == [(None, "Ada")]

    swapped = attempt(gold="SELECT id, name FROM owner", prediction="SELECT name, '7', id FROM owner")
    assert [(it["name"], it["paired"]) for it in swapped["prediction"]["columns"]] == [
        ("id", True),
        ("name", True),
        ("'7'", False),
    ]
    assert rows(swapped["prediction"])[0] == ("same", "1", "Ada", "'7'")
    assert (swapped["differences"][0]["kind"], swapped["metrics"]["cell_recall"]) == ("extra_column", 1)

    by_kind = "SELECT name FROM pet ORDER BY kind DESC"
    tie = attempt(gold=f"{by_kind} LIMIT 1", prediction="SELECT 'Fido'")
    assert (tie["verdict"]["correct"], rows(tie["gold"]), rows(tie["prediction"])) == (
        True,
        [("tied", "Rex")],
        [("tied", "Fido")],
    )
    moved = attempt(gold=by_kind, prediction="VALUES ('Tom'), ('Fido'), ('Rex')")
    assert rows(moved["prediction"]) == [("moved", "Tom"), ("same", "Fido"), ("same", "Rex")]

    broken_gold = attempt(gold="SELECT nothing")
    assert (broken_gold["verdict"]["status"], rows(broken_gold["prediction"])) == (
        "gold_error",
        [(None, "3")],
    )


def test_large_results_are_cut_with_true_counts_and_keep_what_differs(attempt):
    found = attempt(gold=COUNTING.format(5000), prediction=COUNTING.format(4999))
    assert (found["gold"]["length"], len(found["gold"]["rows"])) == (5000, 101)
    assert found["gold"]["rows"][0] == {"number": 5000, "mark": "missing", "cells": ["5000"]}
    huge = attempt(prediction=COUNTING.format(150_000))
    assert (huge["verdict"]["status"], len(huge["prediction"]["rows"])) == ("too_large", 100)
    assert huge["prediction"]["length"] == 150_000
    assert attempt(prediction=COUNTING.format(-1))["prediction"]["length"] is None
    wide = attempt(prediction="SELECT " + ", ".join(["hex(zeroblob(9999))"] * 60))["prediction"]
    assert (wide["width"], len(wide["columns"])) == (60, 40)
    assert len(json.dumps(wide)) < 10_000


def test_an_edit_only_reads_and_stores_nothing(attempt, client):
    before = client.get("/api/datasets").json[0]["runs"]
    for side, status in (("prediction", "refused"), ("gold", "gold_error")):
        for sql in ("DELETE FROM pet", "SELECT 1; DROP TABLE pet", "PRAGMA user_version = 2"):
            assert attempt(**{side: sql})["verdict"]["status"] == status
    assert rows(attempt()["gold"]) == [("same", "3")]
    assert attempt(2, prediction="SELECT name FROM pet WHERE kind != 'cat'")["verdict"]["correct"]
    assert client.get("/api/datasets").json[0]["runs"] == before
    url = f"/api/runs/{before[0]['id']}/questions/0/trial"
    assert client.post(url, json={"gold": " " * 100_001}).status_code == 422


def test_slow_queries_are_stopped_and_only_so_many_run(client, bring_in, pets):
    run = bring_in(pets.endless, scoring=ScoringOptions(timeout=2)).runs[0]
    url = f"/api/runs/{run.id}/questions/3/trial"
    stored = client.post(url, json={}).json
    assert (stored["verdict"]["status"], rows(stored["gold"])) == ("timeout", [(None, "Ada")])

    crowd = trial_workers.WORKERS + trial_workers.MOST_WAITING + 2
    together = threading.Barrier(crowd)

    def send(_):
        together.wait()
        return client.application.test_client().post(url, json={"prediction": ENDLESS})

    with ThreadPoolExecutor(crowd) as threads:
        replies = list(threads.map(send, range(crowd)))
    assert [reply.status_code for reply in replies].count(429) >= 2
    assert {it.json["verdict"]["error"] for it in replies if it.status_code != 429} == {"stopped after 2 s"}


def test_a_trial_past_its_limit_costs_only_its_process(client, bring_in, pets, monkeypatch):
    url = f"/api/runs/{bring_in(pets.mixed).runs[0].id}/questions/0/trial"
    with monkeypatch.context() as patch:
        patch.setattr(trial_workers, "TRIAL_SECONDS", 1)
        assert "stopped after 1 s" in client.post(url, json={"prediction": ENDLESS}).json["message"]
    assert client.post(url, json={"prediction": PREDICTIONS[0]}).json["verdict"]["correct"]


def test_a_run_of_rows_shows_its_table(client, bring_in, pets):
    tables = [[["3"]], "no idea", [["Rex"], ["Tom", "cat"]], []]
    path = pets.folder / "tables.json"
    path.write_text(json.dumps([{"rows": table} for table in tables]))
    run = bring_in(path).runs[0]
    found = [client.post(f"/api/runs/{run.id}/questions/{at}/trial", json={}).json for at in range(4)]
    assert [it["prediction"] and rows(it["prediction"]) for it in found] == [
        [("same", "3")],
        None,
        [("extra", "Tom", "cat"), ("same", "Rex", "")],
        [],
    ]
