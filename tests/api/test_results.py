import csv
import io
import json
import re
from pathlib import Path

import pytest

from sqlsight.api.app import create_app
from sqlsight.api.schemas import columns as schemas
from sqlsight.api.schemas.common import Problem
from sqlsight.api.schemas.datasets import TableInfo
from sqlsight.formats import ReadOptions, open_inputs
from sqlsight.manager.importing import ImportOptions, import_runs
from sqlsight.records import Database, Dataset, Question, Run
from tests.store_fixtures import PREDICTIONS, QUESTIONS, contents


@pytest.fixture
def urls(client, bring_in, pets):
    entry = bring_in(pets.mixed, pets.perfect)
    return f"/api/datasets/{entry.id}", f"/api/runs/{entry.runs[0].id}"


def labelled(column):
    return [column.labels[code] for code in column.codes]


def test_lists_datasets_with_their_scores(client, urls):
    (dataset,) = client.get("/api/datasets").json
    assert (dataset["name"], dataset["questions"], dataset["databases"]) == ("pets", 4, ["pets"])
    assert [(score["rules"], score["execution"]) for score in dataset["runs"][0]["scores"]] == [
        ("standard", {"right": 1, "scored": 4}),
        ("spider", {"right": 2, "scored": 4}),
    ]
    assert dataset["maps"][0]["state"] == "pending"
    assert client.get(f"{urls[0]}/maps/wording").status_code == 409


def test_failures_have_a_cause_under_each_rule_set(client, urls):
    def mistakes(rules):
        causes = schemas.Causes.model_validate(client.get(f"{urls[1]}/columns?rules={rules}").json["causes"])
        assert [code >= 0 for code in causes.mistake.codes] == [bits > 0 for bits in causes.patterns]
        return {at: causes.titles[code] for at, code in enumerate(causes.mistake.codes) if code >= 0}

    assert (list(mistakes("standard")), list(mistakes("spider"))) == ([1, 2, 3], [2, 3])
    (instance,) = client.post(f"{urls[1]}/instances", json={"indexes": [3]}).json
    assert instance["differences"][0]["title"] == mistakes("spider")[3] == "Column that does not exist"


def test_slices_go_with_their_run(client, urls):
    assert client.get(f"{urls[1]}/slices").json == []
    client.delete(urls[1])
    assert client.get(f"{urls[1]}/slices").status_code == 404


def test_stored_replies_have_their_documented_form(client, urls):
    dataset, run = urls
    questions = schemas.QuestionColumns.model_validate(client.get(f"{dataset}/columns").json)
    assert labelled(questions.question_type) == ["how", "which", "command", "who"]

    columns = schemas.RunColumns.model_validate(client.get(f"{run}/columns").json)
    assert (columns.correct, columns.disagrees) == ([1, 0, 0, 0], [0, 1, 0, 0])
    assert labelled(columns.status) == ["ok", "ok", "ok", "error"]
    assert columns.parts[2] == 1 << columns.part_names.index("values")
    assert columns.metrics["tuple_cardinality"] == [1, 0.667, 0.5, 0]
    assert columns.metrics["tuple_order"] == [-1] * 4
    start, end = columns.only_in_gold.offsets[2:4]
    assert [columns.vocabulary[token] for token in columns.only_in_gold.tokens[start:end]] == ["'dog'"]
    assert client.get(f"{run}/columns?rules=spider").json["correct"] == [1, 1, 0, 0]
    assert "not bird" in client.get(f"{run}/columns?rules=bird").json["message"]

    _, pet = map(TableInfo.model_validate, client.get(f"{dataset}/tables?name=pets").json)
    assert (pet.columns[3].references, pet.sample_rows[0]) == ("owner.id", ["1", "Rex", "dog", "1"])


@pytest.mark.parametrize(("text", "found"), [("TOM", [3]), ("distinct", [1]), ("'cat'", [2]), (".*", [])])
def test_search_is_literal_and_covers_question_gold_and_prediction(client, urls, text, found):
    assert client.get(f"{urls[1]}/search", query_string={"text": text}).json == {"indexes": found}


def test_instances_come_in_the_order_asked_for_with_their_leftovers_marked(client, urls):
    wrong, right = client.post(f"{urls[1]}/instances", json={"indexes": [2, 0], "rules": "spider"}).json
    assert (wrong["question"], right["index"]) == (QUESTIONS[2][0], 0)
    assert [PREDICTIONS[2][start:end] for start, end in wrong["prediction"]["marks"]] == ["'cat'"]
    assert wrong["metrics"]["tuple_cardinality"] == 0.5
    assert [verdict["rules"] for verdict in wrong["verdicts"]] == ["spider", "standard"]


def test_instances_of_dialogues_partial_runs_and_odd_values(client, store, pets):
    columns = {"big": 2**60, "nan": float("nan"), "$.": "\0"}
    questions = [
        Question(f"Turn {turn}", ("SELECT 0", f"SELECT {turn}"), "pets", 2**60, None, dialogue, turn, columns)
        for dialogue, turn in [(0, 0), (1, 1), (1, 2)]
    ]
    dataset = Dataset(tuple(questions), {"pets": Database(pets.database)})
    (run,) = import_runs(store, dataset, [Run("part", {2: "SELECT 2"})], ImportOptions("talk")).entry.runs
    reply = client.post(f"/api/runs/{run.id}/instances", json={"indexes": [0, 2]})
    (instance,) = json.loads(reply.data, parse_constant=pytest.fail)
    assert [turn["question"] for turn in instance["earlier_turns"]] == ["Turn 1"]
    assert (instance["gold"]["sql"], instance["other_golds"]) == ("SELECT 2", ["SELECT 0"])
    assert instance["id"] == instance["columns"]["big"] == str(2**60)
    assert client.get(f"/api/runs/{run.id}/columns").json["correct"] == [-1, -1, 1]


def test_a_run_of_tables_is_shown_without_leftovers(client, store, pets):
    dataset = Dataset((Question("How many?", ("SELECT 3",), "pets"),), {"pets": Database(pets.database)})
    imported = import_runs(store, dataset, [Run("tables", {0: "[[3]]"}, kind="rows")], ImportOptions("qa"))
    (run,) = imported.entry.runs
    assert client.get("/api/datasets").json[0]["runs"][0]["kind"] == "rows"
    assert tuple(store.results(imported.entry, run, [0])) == imported.runs[0].results
    (instance,) = client.post(f"/api/runs/{run.id}/instances", json={"indexes": [0]}).json
    assert (instance["prediction"], instance["verdicts"][0]["correct"]) == (
        {"sql": "[[3]]", "marks": []},
        True,
    )


def test_export_holds_exactly_the_selection(client, urls, tmp_path):
    def export(kind):
        with client.post(f"{urls[1]}/export", json={"indexes": [3, 1, 3], "format": kind}) as reply:
            assert reply.headers["Content-Disposition"].startswith("attachment; filename=pets-mixed.")
            return reply.data

    assert [json.loads(line)["index"] for line in export("jsonl").splitlines()] == [1, 3]
    assert [row["index"] for row in csv.DictReader(io.StringIO(export("csv").decode("utf-8-sig")))] == [
        "1",
        "3",
    ]
    assert export("xlsx").startswith(b"PK")
    (tmp_path / "part.zip").write_bytes(export("dataset"))
    with open_inputs(tmp_path / "part.zip", [], ReadOptions()) as inputs:
        assert [question.text for question in inputs.dataset.questions] == [QUESTIONS[1][0], QUESTIONS[3][0]]
        assert inputs.runs[0].predictions == {0: PREDICTIONS[1], 1: PREDICTIONS[3]}


def test_rename_and_delete(client, store, bring_in, urls):
    dataset, run = urls
    other = bring_in(name="other")
    assert client.patch(dataset, json={"name": "other"}).status_code == 409
    assert client.patch(run, json={"name": "perfect"}).status_code == 409
    for url, name in [(dataset, "$new"), (run, "mixed"), (run, "$renamed")]:
        assert client.patch(url, json={"name": name}).status_code == 204
    assert [each.name for each in store.catalogue.named("$new").runs] == ["$renamed", "perfect"]
    assert [client.delete(url).status_code for url in (run, run, dataset, dataset)] == [204, 404, 204, 404]
    client.delete(f"/api/datasets/{other.id}")
    assert contents(store) == {}


def test_bad_input_is_a_problem_and_never_a_crash(client, drop, urls):
    dataset, run = urls
    odd = ["", "\0", "\ud800", "../..", "x" * 5000, -1, 10**30, 1.5, None, [], [-1], [10**30], {"$ne": 1}]
    importing = {"upload": drop({"a.csv": b"question,gold\nWhy?,SELECT 1\n"}), "name": "n"}
    importing |= {"columns": {}, "timeout": 1, "dialect": None}
    requests = [
        ("PATCH", dataset, {"name": "n"}),
        ("PATCH", run, {"name": "n"}),
        ("POST", f"{run}/instances", {"indexes": [0], "rules": "spider"}),
        ("POST", f"{run}/export", {"indexes": [0], "format": "dataset"}),
        ("POST", "/api/imports/preview", importing),
    ]
    replies = []
    for method, url, body in requests:
        bodies = [json.dumps(body | {key: value}) for key in body for value in odd]
        bodies += ["", "{", "[]", "[" * 100_000, b"\xff", "9" * 5000]
        replies += [client.open(url, method=method, data=data) for data in bodies]
    for text in ["", "%00", "%ff", "%ED%A0%80", "nan", "x" * 5000]:
        gets = [
            f"{dataset}/tables?name=",
            f"{dataset}/maps/mavidsql?words=",
            f"{run}/columns?rules=",
            f"{run}/search?text=",
        ]
        replies += [client.get(url + text) for url in [*gets, "/", "/assets/", "/api/"]]
        replies += [client.get(f"/api/runs/{text}x/columns"), client.post(f"/api/jobs/{text}x/retry")]
    for reply in replies:
        with reply:
            assert reply.status_code < 400 or (reply.status_code < 500 and Problem(**reply.json).message)


def test_every_route_is_described_and_documented():
    spec = create_app(None).spec
    page = (Path(__file__).parents[2] / "docs" / "commands.md").read_text()
    operations = {
        f"{method.upper()} {path}": each for path, it in spec["paths"].items() for method, each in it.items()
    }
    assert set(re.findall(r"^\| `([A-Z]+ /api/[^`?]+)", page, re.MULTILINE)) == set(operations)
    assert all(operation["summary"].endswith(".") for operation in operations.values())
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(spec))) <= set(
        spec["components"]["schemas"]
    )
