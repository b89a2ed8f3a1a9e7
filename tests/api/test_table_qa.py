import json

import pytest

from sqlsight.api.schemas import columns as schemas
from sqlsight.formats import ReadOptions, open_inputs
from sqlsight.manager.exports.dataset import export_dataset
from sqlsight.manager.sample import load_sample_once
from sqlsight.progress import silent
from sqlsight.sample import write_table_sample
from tests.store_fixtures import wait_for


@pytest.fixture
def sample(store, client):
    load_sample_once(store, silent)
    sql, typed = client.get("/api/datasets").json
    assert (sql["table_qa"], typed["table_qa"]) == (False, True)
    return typed


@pytest.fixture
def import_files(client, drop):
    def run(files, **options):
        request = {"upload": drop(files), **options}
        preview = client.post("/api/imports/preview", json=request).json
        assert (preview["problem"], preview["table_qa"]) == (None, True)
        job = client.post("/api/imports", json=request).json["id"]

        def finished():
            [found] = (it for it in client.get("/api/jobs").json if it["id"] == job)
            return found["state"] not in ("queued", "running") and found

        assert wait_for(finished)["error"] is None
        return next(it for it in client.get("/api/datasets").json if it["name"] == options["name"])

    return run


def test_the_sample_carries_its_facets_and_tables(client, sample):
    facets = schemas.QuestionColumns(**client.get(f"/api/datasets/{sample['id']}/columns").json).table_qa
    assert facets.answer_type.codes[:6] == [0, 0, 0, 0, 0, 1]
    assert (facets.domain.labels, facets.column_count.codes[:2]) == (
        ["Business", "Travel and Locations"],
        [1, 0],
    )
    assert facets.column_types[1] == 1 << facets.column_type_names.index("number")
    reader = next(run for run in sample["runs"] if run["name"] == "table-reader")
    assert [score["rules"] for score in reader["scores"]] == ["standard", "databench"]
    columns = schemas.RunColumns(**client.get(f"/api/runs/{reader['id']}/columns?rules=databench").json)
    assert columns.table_qa.claimed_columns.codes[:5] == [0, 0, 1, 0, 2]
    [table] = client.get(f"/api/datasets/{sample['id']}/tables?name=trails").json
    assert (table["columns"][3]["type"], table["sample_rows"][0][:2]) == (
        "float64",
        ["Heron Marsh", "Lowlands"],
    )


def test_a_stored_dataset_exports_as_it_came(store, sample, tmp_path):
    files, entry = write_table_sample(tmp_path / "sample"), store.catalogue.dataset(sample["id"])
    export_dataset(store, entry, entry.runs, range(entry.questions), tmp_path / "out.zip")
    with (
        open_inputs(files.dataset, files.predictions, ReadOptions()) as before,
        open_inputs(tmp_path / "out.zip", [], ReadOptions()) as after,
    ):
        assert (after.dataset.questions, after.runs) == (before.dataset.questions, before.runs)
        assert after.dataset.databases["trails"].path.suffix == ".csv"


def test_dropped_code_runs_on_the_stored_tables(client, sample, import_files):
    code = json.dumps({"0": {"code": "df.nothing"}, "1": {"code": "(df.in_stock == 0).any()"}})
    run = import_files({"snippets.json": code.encode()}, name=sample["name"], subset=True)["runs"][-1]
    assert (run["kind"], "pandas" in run["versions"]) == ("code", True)
    failed, ran = client.post(f"/api/runs/{run['id']}/instances", json={"indexes": [0, 1]}).json
    assert failed["table_qa"]["error_kind"] == "AttributeError"
    assert (ran["table_qa"]["produced_answer"], ran["verdicts"][0]["correct"]) == ("True", True)
    errors = client.get(f"/api/runs/{run['id']}/columns").json["table_qa"]["code_error"]
    assert (errors["labels"], errors["codes"][:3]) == (["AttributeError"], [0, -1, -1])


def test_a_lite_import_without_tables(client, import_files):
    files = {
        "qa.csv": b"question,answer,type,sample_answer,dataset\nHow many?,30,number,20,A\n",
        "mine.txt": b"20",
    }
    dataset = import_files(files, name="lite", lite=True)
    assert (dataset["benchmark"], dataset["lite"], dataset["missing_databases"]) == ("databench", True, ["A"])
    assert dataset["runs"][0]["scores"][0]["execution"] == {"right": 1, "scored": 1}
    export = client.post(
        f"/api/runs/{dataset['runs'][0]['id']}/export", json={"indexes": [0], "format": "dataset"}
    )
    with export:
        assert import_files({"lite.zip": export.data}, name="again")["lite"]
