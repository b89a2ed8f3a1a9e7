import json
import zipfile
from io import BytesIO

import pytest

from tests.store_fixtures import contents, wait_for

OWNERS = b"owner_id,name,town\n1,Ada,Leeds\n2,Bo,York\n3,Cy,Leeds\n"
VISITS = (
    b"visit_id,owner_id,day,fee\n"
    b"1,1,01/02/2024,30\n2,1,03/04/2024,45\n3,2,05/06/2024,12\n4,3,07/08/2024,80\n5,3,09/10/2024,7\n"
)


@pytest.fixture
def upload(drop):
    return drop({"vet/owners.csv": OWNERS, "vet/visits.csv": VISITS})


def inspect(client, upload, **corrections):
    found = client.post("/api/checklists/preview", json={"upload": upload, "corrections": corrections}).json
    return found, {f"{it['name']}.{c['name']}": c for it in found["tables"] for c in it["columns"]}


def finish(client, path, **request):
    started = client.post(path, json=request)
    assert started.status_code in (200, 202), started.json

    def ended():
        (job,) = (each for each in client.get("/api/jobs").json if each["id"] == started.json["id"])
        return job["state"] not in ("queued", "running") and job

    return wait_for(ended)


def test_what_is_inferred_is_shown_and_can_be_corrected(client, store, upload, drop):
    found, columns = inspect(client, upload)
    assert (found["suggested_name"], [table["key"] for table in found["tables"]]) == (
        "vet",
        ["owner_id", "visit_id"],
    )
    assert columns["visits.owner_id"]["refers_to"] == "owners.owner_id"
    day = columns["visits.day"]
    assert day["doubt"] == "kept as text, because '01/02/2024' may be 2024-02-01 or 2024-01-02."
    assert day["choices"] == ["day-first", "month-first"]

    _, columns = inspect(client, upload, dates={"visits.day": "day-first"}, links={"visits.owner_id": "none"})
    assert (columns["visits.day"]["kind"], columns["visits.owner_id"]["refers_to"]) == ("date", None)
    assert columns["visits.day"]["choices"] == ["month-first"]
    assert (
        "vet/owners.csv, line 2, column 'name'"
        in inspect(client, upload, kinds={"name": "number"})[0]["problem"]
    )

    _, columns = inspect(client, drop({"a.csv": b"fee\n1\n2\n3\n4\n5\nsix\n"}))
    assert "line 7 of a.csv" in columns["a.fee"]["doubt"]
    assert contents(store) == {}


def test_a_checklist_is_stored_downloaded_and_answered(client, store, upload, drop):
    options = {"size": 12, "categories": ["dates", "join", "nulls"], "budget": 1000}
    corrections = {"dates": {"*": "day-first"}}
    job = finish(client, "/api/checklists", upload=upload, name="vet", corrections=corrections, **options)
    assert job["state"] == "done", job
    (dataset,) = client.get("/api/datasets").json
    assert (dataset["questions"], dataset["databases"], list(dataset["gaps"])) == (12, ["vet"], ["nulls"])
    wait_for(lambda: not (store.home / "uploads" / upload).exists())

    with (
        client.get(f"/api/datasets/{dataset['id']}/export") as reply,
        zipfile.ZipFile(BytesIO(reply.data)) as saved,
    ):
        assert "databases/vet/vet.sqlite" in saved.namelist()
        questions = [json.loads(line) for line in saved.read("questions.jsonl").splitlines()]
    files = {
        "queries.json": json.dumps([{"id": it["id"], "prediction": it["gold"]} for it in questions]).encode(),
        "reader.json": json.dumps([{"id": it["id"], "rows": []} for it in questions]).encode(),
    }
    assert finish(client, "/api/imports", upload=drop(files), name="vet")["state"] == "done"
    dataset = store.catalogue.named("vet")
    assert {run.kind: run.scores[0].right for run in dataset.runs} == {"sql": 12, "rows": 0}
    assert list(dataset.gaps) == ["nulls"]

    again = {"upload": drop({"owners.csv": OWNERS}), "name": "vet"}
    assert client.post("/api/checklists", json=again).status_code == 409


def test_bad_options_and_barren_tables_store_nothing(client, store, upload):
    for options, cause in (({"size": 0}, "size"), ({"categories": ["joins"]}, "joins")):
        reply = client.post("/api/checklists", json={"upload": upload, "name": "vet", **options})
        assert (reply.status_code, cause in reply.json["message"]) == (422, True)
    job = finish(client, "/api/checklists", upload=upload, name="vet", categories=["nulls"])
    assert job["error"].startswith("No test can be made. nulls:")
    assert contents(store) == {}
    assert (store.home / "uploads" / upload).exists(), "a retry needs it"


def test_generation_can_be_cancelled_and_retried(client, store, upload):
    job = client.post("/api/checklists", json={"upload": upload, "name": "vet", "size": 30}).json["id"]
    client.post(f"/api/jobs/{job}/cancel")
    wait_for(lambda: client.get("/api/jobs").json[0]["state"] == "cancelled")
    assert store.catalogue.find("vet") is None
    assert finish(client, f"/api/jobs/{job}/retry")["state"] == "done"
    assert store.catalogue.named("vet").questions == 30
