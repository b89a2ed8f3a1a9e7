import json
import re
from pathlib import Path

import pytest

import sqlsight
from sqlsight.api.app import create_app
from sqlsight.errors import SetupError
from sqlsight.jobs.runner import Runner
from sqlsight.manager.review.suspicions import ranked_suspicions
from sqlsight.manager.review.verifying import needs_verifying, verify_run
from sqlsight.manager.store import open_store
from sqlsight.manager.store.layout import COLLECTIONS, FORMAT, FORMAT_VERSION, TRANSIENT
from sqlsight.manager.store.migrations import STEPS
from sqlsight.progress import silent
from tests.manager import format_1

TWO_STEPS = """
import sys
from sqlsight.manager.store.migrations import STEPS
from sqlsight.manager.store import open_store

def step(name):
    def run(store):
        print(name, flush=True)
        sys.stdin.readline()
    return run

def progress(stage, done, total):
    if stage.startswith("Waiting") and not said:
        said.append(print("waiting", flush=True))

said = []
STEPS.update(first=step("first"), second=step("second"))
with open_store(progress):
    print("open")
"""


@pytest.fixture
def old(running_mongo, monkeypatch):
    monkeypatch.setenv("SQLSIGHT_HOME", str(running_mongo.home))
    monkeypatch.delenv("SQLSIGHT_MONGODB_URL", raising=False)
    format_1.load(running_mongo.database)
    return running_mongo.database


def everything(database):
    return {name: list(database[name].find()) for name in database.list_collection_names()}


def test_a_store_of_format_1_opens_whole(old, spawn, tmp_path):
    listed = spawn("-m", "sqlsight", "list").communicate()[0]
    assert old.settings.find_one(FORMAT)["version"] == FORMAT_VERSION
    for name, records in format_1.answers()["exported"].items():
        assert f"{name}: " in listed
        assert all(record["run"] in listed for record in records)
        said = spawn("-m", "sqlsight", "export", name, "--output", tmp_path / "out.jsonl").communicate()
        assert "Error" not in said[1]
        exported = list(map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines()))
        format_1.assert_holds(exported, records, name)

    with open_store() as store:
        store.sweep()
        runner = Runner(store)  # Not entered, which would forget the old jobs and start new ones.
        client = create_app(runner).test_client()
        format_1.assert_served_as_before(client)
        weighted = client.get(f"/api/datasets/{store.catalogue.named('pets').id}/maps/mavidsql?words=1")
        assert len(weighted.json["x"]) == 4
        for dataset in store.catalogue.datasets():
            url, runs = f"/api/datasets/{dataset.id}", [run.id for run in dataset.runs]
            with client.post(f"{url}/report", json={"runs": runs}) as report:
                assert all(run.name in report.text for run in dataset.runs)
            for route in ("suspicion", "review", "review/0"):
                assert client.get(f"{url}/{route}").status_code == 200
        mixed = store.catalogue.named("pets").run("mixed").id
        assert client.post(f"/api/runs/{mixed}/questions/2/trial", json={}).status_code == 200
        runner.trials.close()


def test_every_step_since_format_2_raises_the_format():
    assert len(STEPS) == FORMAT_VERSION - 2


def test_every_step_can_be_run_again(old):
    with open_store():
        pass
    once = everything(old)
    old.settings.update_one(FORMAT, {"$set": {"steps": []}})
    with open_store():
        pass
    assert everything(old) | {"settings": None} == once | {"settings": None}


def test_one_process_migrates_and_another_resumes_where_it_was_killed(old, spawn):
    killed = spawn("-c", TWO_STEPS)
    assert killed.stdout.readline() == "first\n"
    other = spawn("-c", TWO_STEPS)
    assert other.stdout.readline() == "waiting\n"
    print(file=killed.stdin, flush=True)
    assert killed.stdout.readline() == "second\n"
    killed.kill()
    assert other.communicate("\n")[0] == "second\nopen\n"
    assert old.settings.find_one(FORMAT) == FORMAT | {
        "version": FORMAT_VERSION,
        "steps": [*STEPS, "first", "second"],
    }


def test_a_store_is_not_upgraded_under_an_earlier_release(old):
    old.sessions.update_one({"_id": "earlier"}, {"$currentDate": {"seen": True}}, upsert=True)
    with pytest.raises(SetupError, match="earlier sqlsight has it open"), open_store():
        pass
    assert old.settings.find_one(FORMAT) == FORMAT | {"version": 1}


def test_a_newer_format_is_refused_and_left_alone(old):
    old.settings.update_one(FORMAT, {"$set": {"version": FORMAT_VERSION + 1}})
    old.sessions.drop()
    before = everything(old)
    with pytest.raises(SetupError, match=f"format {FORMAT_VERSION + 1}, from a newer sqlsight"), open_store():
        pass
    assert everything(old) == before


def test_every_collection_in_use_is_listed_for_backups():
    source = "".join(path.read_text() for path in Path(sqlsight.__file__).parent.rglob("*.py"))
    used = set(re.findall(r"""\bmongo(?:\.|\[")(\w+)(?!\w|\()""", source)) - {"client", "name"}
    assert used == {name.partition(".")[0] for name in (*COLLECTIONS, *TRANSIENT)}


def test_a_run_of_format_1_is_verified_and_heard_without_changing_a_verdict(old):
    with open_store() as store:
        before = store.catalogue.named("pets")
        assert all(not it.agreeing for it in ranked_suspicions(store, before).values())
        verify_run(store, before.run("mixed").id, silent)
        after = store.catalogue.named("pets")
        assert (needs_verifying(before.run("mixed")), needs_verifying(after.run("mixed"))) == (True, False)
        earlier, later = (store.scored_run(it, it.run("mixed")).results for it in (before, after))
        assert [it.verdicts["standard"].correct for it in later] == [
            it.verdicts["standard"].correct for it in earlier
        ]
        assert [any(it.answer_digest for it in results) for results in (earlier, later)] == [False, True]
