"""On a small file system that is really full."""

import shutil
from functools import partial

import pytest

from sqlsight.manager.backup.saving import back_up
from sqlsight.manager.mongodb.room import DISK_FULL
from sqlsight.progress import silent
from tests.faults.served import assert_all_end
from tests.store_fixtures import clear_up, mongods, wait_for

NO_SPACE = "No space left on device"
KEEP_MONGOD = """
from sqlsight.manager.mongodb.connection import connect, home_folder
with connect(home_folder(), lambda *_: None):
    input("started\\n")
"""
FLOOD = """
import os
from sqlsight.manager.store import open_store
with open_store() as store:
    while True:
        store.pages.write(os.urandom(8).hex(), "results", [os.urandom(2**22)])
"""


@pytest.fixture
def disk(mount, monkeypatch):
    """It holds the store's home."""
    disk = mount(500)
    monkeypatch.setenv("SQLSIGHT_HOME", str(disk.path / "home"))
    monkeypatch.delenv("SQLSIGHT_MONGODB_URL", raising=False)
    yield disk
    clear_up(disk.path / "home")


@pytest.fixture
def sqlsight(python):
    def run(disk, *arguments, **environment):
        status, said = python(disk, "-m", "sqlsight", *arguments, **environment)
        assert ("Traceback" in said, status in (0, 2)) == (False, True), said
        return said

    return run


def refusal(api, disk, request):
    """None if MongoDB happened to free some space just then."""
    shutil.rmtree(disk.seen_from_here / "home" / "databases", ignore_errors=True)
    disk.fill()
    status, reply = api.ask(*request)
    return reply["message"] if status >= 400 else None


def test_a_server_outlasts_a_full_disk(disk, serve, python, sqlsight, pets):
    api = serve(through=disk.through)
    assert api.ended(api.start_import(api.upload(pets, pets.mixed), "first"))["state"] == "done"
    wait_for(lambda: all(job["state"] == "done" for job in api("jobs")))
    upload, (dataset,) = api.upload(pets, pets.perfect), api("datasets")
    run = f"runs/{dataset['runs'][0]['id']}"
    api(f"{run}/annotations/1", {"note": "acknowledged"}, "PATCH")

    (mongod,) = mongods(disk.path / "home")
    disk.fill(leaving=30_000_000)
    job = api.start_import(upload, "second")
    assert api.ended(job)["error"] == DISK_FULL

    refused = {
        "an upload": (f"uploads/{upload}/files?path=run.txt", pets.perfect.read_bytes(), "PUT"),
        "the cache": (f"{run}/questions/1/trial", {}),
        "an export": (f"{run}/export", {"indexes": [0], "format": "xlsx"}),
    }
    for request in refused.values():
        # From here on MongoDB may fail at any moment, and then that is what is told.
        message = wait_for(partial(refusal, api, disk, request))
        assert NO_SPACE in message or message == DISK_FULL

    assert DISK_FULL in python(disk, "-c", FLOOD)[1]
    assert_all_end([mongod])
    disk.fill()
    assert DISK_FULL in (said := sqlsight(disk, "list")) or "first: 4 questions" in said

    disk.free()
    api.ended(job)  # Which waits for MongoDB.
    api.retry(job)
    assert api.runs() == {"first": [4], "second": [4]}
    assert "acknowledged" in str(api(f"{run}/annotations"))
    api(*refused["the cache"])
    api(*refused["an export"])
    api.stop()


def test_a_new_store_and_a_restore_wait_for_space(store, bring_in, pets, tmp_path, disk, sqlsight, spawn):
    bring_in(pets.mixed)
    back_up(store, tmp_path / "saved", silent)
    disk.fill(leaving=100_000)
    assert DISK_FULL in sqlsight(disk, "list")
    disk.free()
    # Or each start would free a journal file.
    mongod = spawn("-c", KEEP_MONGOD, through=disk.through)
    assert mongod.stdout.readline(), mongod.communicate()
    disk.fill()
    assert DISK_FULL in sqlsight(disk, "restore", tmp_path / "saved")
    disk.free()
    assert "Restored pets" in sqlsight(disk, "restore", tmp_path / "saved")
    mongod.communicate("\n")


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.xlsx", "out.zip", "backup"])
def test_a_file_that_does_not_fit_leaves_the_earlier(bring_in, pets, mount, sqlsight, name):
    bring_in(pets.mixed)
    disk = mount(1)
    command = [*(["backup"] if name == "backup" else ["export", "pets", "--output"]), disk.path / name]
    (earlier := disk.seen_from_here / name).touch()
    # A workbook then fails late, once its rows have been spooled.
    disk.fill(leaving=20_000 if name == "out.xlsx" else 0)
    assert f"{name} cannot be written: {NO_SPACE}" in sqlsight(disk, *command)
    disk.free()
    assert (list(disk.seen_from_here.iterdir()), earlier.read_bytes()) == ([earlier], b"")
