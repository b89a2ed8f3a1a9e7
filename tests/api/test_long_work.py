import psutil

from sqlsight.api import long_work
from sqlsight.jobs import assistants
from tests.store_fixtures import wait_for


def test_another_process_gives_the_same_replies_and_ends_when_idle(client, bring_in, drop, pets, monkeypatch):
    dataset = bring_in(pets.mixed)
    run, upload = dataset.runs[0].id, drop({"dev.json": pets.dataset, "pets.sqlite": pets.database})

    def replies():
        found = []
        for path, body in [
            (f"runs/{run}/export", {"indexes": [0, 2], "format": "csv"}),
            (f"runs/{run}/export", {"indexes": [9], "format": "csv"}),
            ("imports/preview", {"upload": upload, "name": ""}),
            ("checklists/preview", {"upload": upload}),
            (f"datasets/{dataset.id}/report", {"runs": [run]}),
        ]:
            with client.post(f"/api/{path}", json=body) as reply:
                found.append((reply.status_code, len(reply.data) if "report" in path else reply.data))
        return found

    here, others = replies(), set(psutil.Process().children())
    assert [status for status, _ in here] == [200, 404, 200, 200, 200]
    monkeypatch.setattr(long_work, "FEW_QUESTIONS", 0)
    monkeypatch.setattr(long_work, "FEW_BYTES", 0)
    assert replies() == here
    [assistant] = set(psutil.Process().children()) - others

    monkeypatch.setattr(assistants, "IDLE_SECONDS", 0)
    with client.get(f"/api/datasets/{dataset.id}/export") as reply:
        assert reply.data.startswith(b"PK")
    wait_for(lambda: not assistant.is_running())
