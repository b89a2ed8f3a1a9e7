"""On a small file system that is really full. It is mounted where only the test's processes see it."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from sqlsight.manager.backup import back_up
from sqlsight.manager.room import DISK_FULL
from sqlsight.progress import silent
from tests.faults.served import assert_all_end
from tests.store_fixtures import mongods, wait_for
from tests.test_downloads import cache, channel  # noqa: F401

NO_SPACE = "No space left on device"
FLOOD = """
import os
from sqlsight.manager.store import open_store
with open_store() as store:
    while True:
        store.pages.write(os.urandom(8).hex(), "results", [os.urandom(2**22)])
"""
INSTALL = """
import sys
from sqlsight import downloads, errors, progress
downloads.CHANNEL = sys.argv[1]
try:
    print((downloads.conda_environment("tool", ["tool"], progress.silent) / "tool.txt").read_text())
except errors.SetupError as error:
    sys.exit(str(error))
"""


class Disk:
    def __init__(self, path, holder):
        self.path = path
        self.seen_from_here = Path(f"/proc/{holder}/root{path}")
        self.through = ["nsenter", f"--target={holder}", "--user", "--mount", "--preserve-credentials"]

    def fill(self, leaving=0):
        with (self.seen_from_here / "filler").open("ab", buffering=0) as file:
            if (size := shutil.disk_usage(self.seen_from_here).free - leaving) > 0:
                os.posix_fallocate(file.fileno(), file.tell(), size)

    def free(self):
        (self.seen_from_here / "filler").unlink()


@pytest.fixture
def mount(tmp_path):
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        pytest.skip("needs unshare and nsenter")
    holders = []

    def make(megabytes):
        (path := tmp_path.resolve() / "disk").mkdir()
        script = f'mount -t tmpfs -o size={megabytes}m tmpfs "$0" && echo mounted && read line'
        command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, path]
        holders.append(holder := subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        if not holder.stdout.readline():
            pytest.skip("this account cannot mount a tmpfs in a namespace of its own")
        return Disk(path, holder.pid)

    yield make
    for holder in holders:
        holder.communicate()


@pytest.fixture
def disk(mount, monkeypatch):
    """It holds the store's home."""
    disk = mount(500)
    monkeypatch.setenv("SQLSIGHT_HOME", str(disk.path / "home"))
    monkeypatch.delenv("SQLSIGHT_MONGODB_URL", raising=False)
    yield disk
    wait_for(lambda: not mongods(disk.path / "home"))


@pytest.fixture
def python(spawn):
    def run(disk, *arguments, **environment):
        process = spawn(*arguments, through=disk.through, **environment)
        said = "".join(process.communicate())
        return process.returncode, said

    return run


@pytest.fixture
def sqlsight(python):
    def run(disk, *arguments, **environment):
        status, said = python(disk, "-m", "sqlsight", *arguments, **environment)
        assert ("Traceback" in said, status in (0, 2)) == (False, True), said
        return said

    return run


def test_a_server_outlasts_a_full_disk(disk, serve, python, sqlsight, pets):
    api = serve(through=disk.through)
    assert api.ended(api.start_import(api.upload(pets, pets.mixed), "first"))["state"] == "done"
    wait_for(lambda: all(job["state"] == "done" for job in api("jobs")), 300)
    upload, (dataset,) = api.upload(pets, pets.perfect), api("datasets")
    run = f"runs/{dataset['runs'][0]['id']}"
    api(f"{run}/annotations/1", {"note": "acknowledged"}, "PATCH")
    shutil.rmtree(disk.seen_from_here / "home" / "databases", ignore_errors=True)

    disk.fill()
    refused = {
        "an upload": (f"uploads/{upload}/files?path=more.txt", b"SELECT 1", "PUT"),
        "the cache": (f"{run}/questions/1",),
        "an export": (f"{run}/export", {"indexes": [0], "format": "xlsx"}),
    }
    for request in refused.values():
        status, reply = api.ask(*request)
        assert status in (422, 507)
        assert NO_SPACE in reply["message"]
    job = api.start_import(upload, "second")
    assert api.ended(job)["error"] == DISK_FULL

    (mongod,) = mongods(disk.path / "home")
    assert DISK_FULL in python(disk, "-c", FLOOD)[1]
    assert_all_end([mongod])
    disk.fill()
    assert DISK_FULL in (said := sqlsight(disk, "list")) or "first: 4 questions" in said

    disk.free()
    api.ended(job)
    api.retry(job)
    assert api.runs() == {"first": [4], "second": [4]}
    assert "acknowledged" in str(api(f"{run}/annotations"))
    api(*refused["the cache"])
    api(*refused["an export"])
    api.stop()


def test_a_new_store_and_a_restore_wait_for_space(store, bring_in, pets, tmp_path, disk, sqlsight):
    bring_in(pets.mixed)
    back_up(store, tmp_path / "saved", silent)
    disk.fill(leaving=8192)
    assert DISK_FULL in sqlsight(disk, "list")
    disk.free()
    assert "empty" in sqlsight(disk, "list")
    disk.fill()
    assert DISK_FULL in sqlsight(disk, "restore", tmp_path / "saved")
    disk.free()
    assert "Restored pets" in sqlsight(disk, "restore", tmp_path / "saved")


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.xlsx", "out.zip", "backup"])
def test_a_file_that_does_not_fit_leaves_the_earlier_one(
    bring_in, pets, mount, sqlsight, running_mongo, name
):
    bring_in(pets.mixed)
    disk = mount(1)
    command = [*(["backup"] if name == "backup" else ["export", "pets", "--output"]), disk.path / name]
    (earlier := disk.seen_from_here / name).touch()
    disk.fill()
    assert f"{name} cannot be written: {NO_SPACE}" in sqlsight(disk, *command)
    disk.free()
    assert (list(disk.seen_from_here.iterdir()), earlier.read_bytes()) == ([earlier], b"")


def test_the_first_download_waits_for_space(mount, python):
    from sqlsight.downloads import CHANNEL

    disk = mount(2)
    disk.fill(leaving=8192)
    status, said = python(disk, "-c", INSTALL, CHANNEL, SQLSIGHT_CACHE=str(disk.path))
    assert (status, "Traceback" in said, "free space" in said) == (1, False, True), said
    disk.free()
    assert python(disk, "-c", INSTALL, CHANNEL, SQLSIGHT_CACHE=str(disk.path))[1].startswith("10 ")
