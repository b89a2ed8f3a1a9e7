import os
import signal
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from sqlsight.errors import SetupError
from sqlsight.formats import ReadOptions, open_inputs
from sqlsight.manager.importing import ImportOptions, import_runs
from sqlsight.manager.mongodb.private_server import RELEASE_SERIES
from sqlsight.manager.store import open_store
from tests.store_fixtures import clear_up, contents, mongods, wait_for

USER = """
import os, sys, time
from sqlsight.manager.store import open_store
with open_store() as store:
    store.mongo.notes.insert_one({})
    child = os.fork() if "fork" in sys.argv else None
    if child == 0:
        time.sleep(60)
        os._exit(0)
    print(child, flush=True)
    sys.stdin.readline()
    print(store.mongo.notes.count_documents({}))
"""


@pytest.fixture
def user(home, spawn):
    def start(*arguments):
        process = spawn("-c", USER, *arguments)
        process.child = process.stdout.readline().strip()
        assert process.child, process.communicate()
        return process

    return start


@pytest.mark.parametrize("name", ["With Space", "a,b", "deep" * 40])
def test_listens_only_on_a_private_socket_and_stops_with_its_user(home, monkeypatch, name):
    with tempfile.TemporaryDirectory(dir="/tmp") as short:
        folder = Path(short).resolve() / name
        monkeypatch.setenv("SQLSIGHT_HOME", str(folder))
        with open_store() as store:
            (mongod,) = mongods(folder)
            assert mongod.net_connections("inet") == []
            socket = Path(store.mongo.client.address[0])
            assert stat.S_IMODE(socket.parent.stat().st_mode) == 0o700
            assert store.mongo.client.server_info()["version"].startswith(RELEASE_SERIES)
        assert mongods(folder) == []
        assert (folder / "mongodb" / "version").read_text().strip() == RELEASE_SERIES
        clear_up(folder)


def test_users_who_start_together_share_one_server(home, spawn):
    users = [spawn("-c", USER) for _ in range(4)]
    assert all(each.stdout.readline() for each in users)
    assert len(mongods(home)) == 1
    assert [each.communicate("\n")[0] for each in users] == ["4\n"] * 4
    assert mongods(home) == []


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_it_outlives_its_starter_but_not_its_last_user(home, user, ending):
    starter, other = user(), user()
    (mongod,) = mongods(home)
    os.killpg(starter.pid, ending)
    starter.wait()
    with open_store() as store:
        assert store.mongo.notes.count_documents({}) == 2
    assert mongods(home) == [mongod]
    os.killpg(other.pid, ending)
    wait_for(lambda: not mongods(home))


def test_a_forked_child_does_not_keep_it_alive(home, user):
    parent = user("fork")
    child = psutil.Process(int(parent.child))
    parent.kill()
    wait_for(lambda: not mongods(home))
    assert child.is_running()
    child.kill()


def test_a_killed_mongod_comes_back_for_its_users(home, user):
    waiting = user()
    (mongod,) = mongods(home)
    mongod.kill()
    wait_for(lambda: mongods(home) not in ([], [mongod]))
    with open_store() as store:
        assert store.mongo.notes.count_documents({}) == 1
    assert waiting.poll() is None


def test_opens_again_after_everything_was_killed(home, user):
    killed = user()
    (mongod,) = mongods(home)
    for process in (mongod.parent(), mongod, killed):
        process.kill()
    wait_for(lambda: not mongods(home))
    with open_store() as store:
        assert store.mongo.notes.count_documents({}) == 1


def test_a_mongod_without_its_keeper_is_stopped_by_the_last_user(home, user):
    last = user()
    mongods(home)[0].parent().kill()
    assert last.communicate("\n")[0] == "1\n"
    assert mongods(home) == []


def test_keeps_to_the_recorded_series(home, monkeypatch):
    (home / "mongodb").mkdir(parents=True)
    (home / "mongodb" / "version").write_text("7.0\n")

    def offline(name, specs, progress):
        raise SetupError(specs[0])

    monkeypatch.setattr("sqlsight.manager.mongodb.private_server.conda_environment", offline)
    with pytest.raises(SetupError, match=r"mongodb 7\.0\.\*"), open_store():
        pass


def test_a_failed_start_says_why(home):
    (home / "mongodb" / "data").mkdir(parents=True)
    (home / "mongodb" / "data" / "storage.bson").write_text("damaged")
    with pytest.raises(SetupError, match=r"(?s)stopped while starting. It said.*mongod\.log"), open_store():
        pass


def test_an_import_is_whole_or_absent_when_mongod_is_killed_during_it(home, pets):
    def kill_mongod(stage, done, total):
        if stage == "Storing mixed" and done == total:
            (mongod,) = mongods(home)
            mongod.kill()

    with (
        suppress(SetupError),
        open_store() as store,
        open_inputs(pets.dataset, [pets.mixed], ReadOptions()) as read,
    ):
        import_runs(store, read.dataset, read.runs, ImportOptions("pets"), kill_mongod)
    with open_store() as store:
        store.sweep()
        if dataset := store.catalogue.find("pets"):
            assert len(list(store.questions(dataset))) == 4
            assert all(store.results(dataset, dataset.run("mixed"), range(4)))
        else:
            assert contents(store) == {}
