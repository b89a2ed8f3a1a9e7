import pytest

from sqlsight.api.app import create_app
from sqlsight.jobs.runner import Runner
from tests.store_fixtures import PREDICTIONS, wait_for, write_lines


@pytest.fixture(autouse=True)
def no_maps(monkeypatch):
    monkeypatch.setattr("sqlsight.jobs.board.first_map", lambda _: None)


def dataset(client):
    return client.get("/api/datasets").json[0]


def test_work_is_resumed_after_a_stop_and_follows_imports_unless_it_was_cancelled(store, bring_in, pets):
    entry = bring_in(pets.mixed)
    review = f"/api/datasets/{entry.id}/review"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Runner, "_queue", lambda *_: None)
        with Runner(store) as runner:
            client = create_app(runner).test_client()
            client.put(f"{review}/2", json={"action": "accept", "run": entry.runs[0].id})
            client.post(f"/api/jobs/{dataset(client)['runs'][0]['verification_job']}/cancel")

    with Runner(store) as runner:
        client = create_app(runner).test_client()
        wait_for(lambda: dataset(client)["review"]["accepted"])
        client.put(f"{review}/3", json={"action": "exclude"})

        upload = client.post("/api/uploads").json["id"]
        lucky = write_lines(pets.folder / "lucky.txt", ["SELECT 3", *PREDICTIONS[1:]])
        client.put(f"/api/uploads/{upload}/files?path=lucky.txt", data=lucky.read_bytes())
        client.post("/api/imports", json={"upload": upload, "name": "pets"})
        wait_for(lambda: [run["verification"] for run in dataset(client)["runs"]] == ["stopped", "verified"])
        wait_for(lambda: dataset(client)["review"]["excluded"])
        score = dataset(client)["runs"][1]["scores"][0]
        assert (score["execution"], score["lucky"]) == ({"right": 2, "scored": 3}, 1)

        client.delete(f"/api/runs/{entry.runs[0].id}")
        runner.catch_up()
        assert [job["run"] for job in client.get("/api/jobs").json if job["kind"] == "verify"] == ["lucky"]
