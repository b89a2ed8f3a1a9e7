import psutil
import pytest

from sqlsight.jobs.runner import CRASHED
from tests.store_fixtures import contents, wait_for, zipped


@pytest.fixture
def heap(pets):
    return {"pets/dev.json": pets.dataset, "pets/database/pets/pets.sqlite": pets.database}


@pytest.fixture
def submit(client):
    def start(upload, **options):
        reply = client.post("/api/imports", json={"upload": upload, "name": "pets", **options})
        assert reply.status_code == 202, reply.json
        return reply.json["id"]

    return start


@pytest.fixture
def job_when(client):
    def job(job_id):
        return next((each for each in client.get("/api/jobs").json if each["id"] == job_id), {})

    def wait(job_id, **wanted):
        return wait_for(lambda: wanted.items() <= (found := job(job_id)).items() and found)

    return wait


def preview(client, upload, **options):
    return client.post("/api/imports/preview", json={"upload": upload, "name": "", **options}).json


def workers(job_id):
    return [
        each for each in psutil.Process().children() if each.status() != "zombie" and job_id in each.cmdline()
    ]


def test_a_file_that_cannot_be_read_is_not_called_predictions(client, drop, tmp_path):
    (tmp_path / "towns.csv").write_bytes("\n".join(["town", "Москва", "Казань"]).encode("cp1251"))
    assert "Save it as UTF-8" in preview(client, drop({"towns.csv": tmp_path / "towns.csv"}))["problem"]


def test_dropped_files_are_previewed_imported_and_mapped(client, store, drop, heap, pets, submit, job_when):
    upload = drop(heap | {"mixed.txt": pets.mixed})
    shown = preview(client, upload)
    assert (shown["suggested_name"], shown["questions"], shown["problem"]) == ("pets", 4, None)
    assert {file["path"]: file["role"] for file in shown["files"]} == dict(
        zip([*heap, "mixed.txt"], ["dataset", "database", "predictions"], strict=True)
    )
    assert contents(store) == {}

    job_when(submit(upload), state="done")
    dataset = store.catalogue.named("pets")
    job_when(f"{dataset.id}-wording", state="done")
    assert not (store.home / "uploads" / upload).exists()
    url = f"/api/datasets/{dataset.id}/maps/wording"
    default = client.get(url).json
    assert len(default["x"]) == 4

    job_when(submit(drop({"perfect.txt": pets.perfect})), state="done")
    assert [run.name for run in store.catalogue.named("pets").runs] == ["mixed", "perfect"]
    assert [job["kind"] for job in client.get("/api/jobs").json] == ["import", "map", "import"]
    assert client.get(url).json == default


def test_predictions_alone_need_a_stored_dataset_and_a_free_name(client, drop, bring_in, pets):
    upload = drop({"mixed.txt": pets.mixed})
    assert "name of a stored dataset" in preview(client, upload)["problem"]
    bring_in(pets.mixed)
    assert "already has the run mixed" in preview(client, upload, name="pets")["problem"]
    shown = preview(client, upload, name="pets", replace=True)
    assert (shown["problem"], shown["adds_to_stored"], shown["runs"][0]["predictions"]) == (None, True, 4)


def test_the_predictions_in_a_zip_are_runs(client, store, drop, heap, pets, submit, job_when):
    runs = {"runs/mixed.txt": pets.mixed, "runs/perfect.txt": pets.perfect}
    for files in (
        heap | {"runs.zip": zipped(runs), "damaged.zip": b"PK"},
        {"pets.zip": zipped(heap), "more.zip": zipped(runs)},
        {"pets.zip": zipped(heap), "runs.zip": zipped(runs)},
        {"pets.zip": zipped(heap | runs)},
    ):
        shown = preview(client, upload := drop(files))
        assert (shown["problem"], shown["suggested_name"]) == (None, "pets")
        assert [run["name"] for run in shown["runs"]] == ["mixed", "perfect"]
    assert {"path": "pets.zip/runs/mixed.txt", "role": "predictions"} in shown["files"]
    job_when(submit(upload), state="done")
    assert [run.name for run in store.catalogue.find("pets").runs] == ["mixed", "perfect"]

    shown = preview(client, drop({"a.zip": zipped({"later.txt": pets.mixed})}), name="pets")
    assert (shown["problem"], shown["adds_to_stored"], len(shown["runs"])) == (None, True, 1)
    short = drop({"a.zip": zipped({"short.txt": b"SELECT 1"})})
    assert preview(client, short, name="pets")["problem"].startswith("a.zip/short.txt")


def test_a_failed_import_names_the_dropped_file_and_stores_nothing(
    client, store, drop, heap, submit, job_when
):
    upload = drop(heap | {"runs/short.txt": b"SELECT 1\n"})
    job = job_when(submit(upload), state="failed")
    assert job["error"] == preview(client, upload)["problem"]
    assert job["error"].startswith("runs/short.txt")
    assert contents(store) == {}
    assert client.delete(f"/api/jobs/{job['id']}").status_code == 204
    assert client.get("/api/jobs").json == []
    assert not (store.home / "uploads" / upload).exists()


def test_cancel_stops_running_and_queued_jobs_and_retry_starts_afresh(
    client, store, drop, heap, pets, submit, job_when
):
    upload = drop(heap | {"endless.txt": pets.endless})
    running, queued = submit(upload, timeout=600), submit(drop(heap), name="other")
    job_when(running, stage="Scoring")
    assert client.post("/api/imports", json={"upload": upload, "name": "twice"}).status_code == 409
    assert client.post(f"/api/jobs/{running}/retry").status_code == 409
    assert client.delete(f"/api/jobs/{running}").status_code == 409

    assert client.post(f"/api/jobs/{queued}/cancel").json["state"] == "cancelled"
    client.post(f"/api/jobs/{running}/cancel")
    job_when(running, state="cancelled")
    wait_for(lambda: not workers(running))
    assert contents(store) == {}

    client.post(f"/api/jobs/{queued}/retry")
    job_when(queued, state="done")
    assert [dataset.name for dataset in store.catalogue.datasets()] == ["other"]


def test_a_worker_that_hangs_can_be_cancelled_and_one_that_dies_fails_its_job(
    client, store, drop, heap, pets, submit, job_when
):
    job = submit(drop(heap | {"endless.txt": pets.endless}), timeout=600)
    job_when(job, stage="Scoring")
    workers(job)[0].suspend()
    client.post(f"/api/jobs/{job}/cancel")
    job_when(job, state="cancelled")

    client.post(f"/api/jobs/{job}/retry")
    job_when(job, stage="Scoring")
    workers(job)[0].kill()
    assert job_when(job, state="failed")["error"] == CRASHED
    wait_for(lambda: contents(store) == {})
