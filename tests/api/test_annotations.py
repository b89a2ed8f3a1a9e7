import csv
import io
import json

import pytest
from python_calamine import CalamineWorkbook
from typer.testing import CliRunner

from sqlsight.cli.app import app
from tests.store_fixtures import PREDICTIONS, write_lines

OWN = {"verdict": "right", "tags": ["ambiguous", "$where.x"], "note": "=1+1 cats\ncount too 😀"}


@pytest.fixture
def entry(client, bring_in, pets):
    entry = bring_in(pets.mixed, pets.perfect)
    assert client.patch(f"/api/runs/{entry.runs[0].id}/annotations/2", json=OWN).status_code == 200
    return entry


def listed(client, run):
    return client.get(f"/api/runs/{run.id}/annotations").json


def exported(client, run, format):
    with client.post(f"/api/runs/{run.id}/export", json={"indexes": [1, 2], "format": format}) as reply:
        return reply.data


def test_an_annotation_changes_field_by_field_and_no_score(client, entry, store):
    run, other = entry.runs
    assert (listed(client, run), listed(client, other)) == ([{"index": 2, **OWN, "outdated": None}], [])
    assert client.get(f"/api/runs/{run.id}/columns").json["correct"] == [1, 0, 0, 0]
    url = f"/api/runs/{run.id}/annotations/2"
    changed = client.patch(url, json={"tags": [" a ", "a", "b"]}).json
    assert (changed["tags"], changed["verdict"], changed["note"]) == (["a", "b"], "right", OWN["note"])
    too_much = [{"note": "x" * 10_001}, {"tags": ["x" * 41]}, {"tags": list(map(str, range(21)))}]
    for refused in [*too_much, {"tags": [" "]}, {"verdict": "maybe"}, {"note": "\ud800"}, {}]:
        assert client.patch(url, json=refused).status_code == 422
    assert client.patch(f"/api/runs/{run.id}/annotations/4", json=OWN).status_code == 404
    assert listed(client, run) == [changed]
    client.patch(url, json={"verdict": None, "tags": [], "note": ""})
    assert store.mongo.annotations.count_documents({}) == 0


def test_it_outlasts_renaming_and_rescoring_but_a_verdict_only_for_its_prediction(
    client, entry, bring_in, pets
):
    before = listed(client, entry.runs[0])
    client.patch(f"/api/runs/{entry.runs[0].id}", json={"name": "mine"})
    client.patch(f"/api/datasets/{entry.id}", json={"name": "zoo"})

    def rescore(path):
        return bring_in(f"mine={path}", name="zoo", replace=True).run("mine")

    assert listed(client, rescore(pets.mixed)) == before
    run = rescore(write_lines(pets.folder / "new.txt", [*PREDICTIONS[:2], "SELECT 1", "SELECT 1"]))
    still = client.patch(f"/api/runs/{run.id}/annotations/2", json={"note": "later"}).json
    assert (still["verdict"], still["tags"]) == (None, OWN["tags"])
    assert (still["outdated"]["verdict"], still["outdated"]["prediction"]) == ("right", PREDICTIONS[2])
    record = json.loads(exported(client, run, "jsonl").splitlines()[1])
    assert (record["user_verdict"], record["user_outdated_verdict"]) == (None, "right")
    assert listed(client, rescore(pets.mixed))[0]["verdict"] == "right"


def test_it_follows_its_question_into_a_reordered_and_corrected_dataset(client, entry, bring_in, pets):
    client.patch(f"/api/runs/{entry.runs[0].id}/annotations/0", json={"verdict": "bad_gold"})
    client.post(f"/api/runs/{entry.runs[0].id}/selections", json={"name": "kept", "filters": {}})
    questions = json.loads(pets.dataset.read_text())
    questions[0]["query"] = "SELECT count(id) FROM pet"
    pets.dataset.write_text(json.dumps(questions[::-1]))
    replaced = bring_in(write_lines(pets.mixed, PREDICTIONS[::-1]), pets.perfect, replace=True)
    moved, corrected = listed(client, replaced.runs[0])
    assert (moved["index"], moved["verdict"]) == (1, "right")
    assert (corrected["index"], corrected["verdict"], corrected["outdated"]["verdict"]) == (
        3,
        None,
        "bad_gold",
    )
    (saved,) = client.get(f"/api/datasets/{replaced.id}/selections").json
    assert (saved["run"], saved["questions_changed"]) == (replaced.runs[0].id, True)


def test_records_and_spreadsheets_hold_it(client, entry, tmp_path):
    text, workbook = (exported(client, entry.runs[0], format) for format in ("csv", "xlsx"))
    plain, own = csv.DictReader(io.StringIO(text.decode("utf-8-sig"), newline=""))
    assert (plain["user_note"], own["user_note"], own["correct"]) == ("", "'" + OWN["note"], "false")
    book = CalamineWorkbook.from_filelike(io.BytesIO(workbook))
    header, _, row = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert (row[header.index("user_note")], row[header.index("user_verdict")]) == (OWN["note"], "right")

    def from_the_command(*options):
        path = tmp_path / "out.jsonl"
        assert CliRunner().invoke(app, ["export", "pets", "--output", str(path), *options]).exit_code == 0
        return [(it["index"], it["user_tags"]) for it in map(json.loads, path.read_text().splitlines())]

    assert from_the_command("--tag", "ambiguous", "--verdict", "right") == [(2, OWN["tags"])]
    assert from_the_command("--verdict", "wrong") == []


def test_deleting_a_run_says_what_goes_with_it(client, entry, store, bring_in, pets):
    assert [run["annotations"] for run in client.get("/api/datasets").json[0]["runs"]] == [1, 0]
    said = CliRunner().invoke(app, ["delete", "pets", "--run", "mixed", "--yes"]).output
    assert "with your verdicts, tags and notes on 1 result." in said
    assert store.mongo.annotations.count_documents({}) == 0
    assert listed(client, bring_in(pets.mixed).run("mixed")) == []


def test_selections_are_saved_replaced_and_deleted(client, entry, store):
    url, listing = f"/api/runs/{entry.runs[0].id}/selections", f"/api/datasets/{entry.id}/selections"
    for name, filters in (("b", {"outcome": ["right"]}), ("A", {}), ("b", {"column.$a.b": ["1"]})):
        assert client.post(url, json={"name": name, "filters": filters, "rules": "spider"}).status_code == 204
    first, second = client.get(listing).json
    assert (first["name"], second["filters"], second["rules"]) == ("A", {"column.$a.b": ["1"]}, "spider")
    for name, filters in ((" ", {}), ("x" * 201, {}), ("big", {"search": ["x" * 200_000]})):
        assert client.post(url, json={"name": name, "filters": filters}).status_code == 422
    assert [client.delete(f"/api/selections/{first['id']}").status_code for _ in range(2)] == [204, 404]
    client.delete(f"/api/runs/{entry.runs[0].id}")
    assert client.get(listing).json == [second | {"run": None}]
    client.delete(f"/api/datasets/{entry.id}")
    assert store.mongo.selections.count_documents({}) == 0
