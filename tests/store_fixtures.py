import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
import zipfile
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from tests.scoring_fixtures import make_database

PATIENCE_SECONDS = 300
PETS = """
CREATE TABLE owner (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE pet (id INTEGER PRIMARY KEY, name TEXT, kind TEXT, owner_id INTEGER REFERENCES owner);
INSERT INTO owner VALUES (1, 'Ada'), (2, 'Bo');
INSERT INTO pet VALUES (1, 'Rex', 'dog', 1), (2, 'Tom', 'cat', 1), (3, 'Fido', 'dog', 2);
"""
QUESTIONS = [
    ("How many pets are there?", "SELECT count(*) FROM pet"),
    ("Which kinds of pet are there?", "SELECT DISTINCT kind FROM pet"),
    ("List the names of the dogs.", "SELECT name FROM pet WHERE kind = 'dog'"),
    (
        "Who owns Tom?",
        "SELECT o.name FROM owner AS o JOIN pet AS p ON p.owner_id = o.id WHERE p.name = 'Tom'",
    ),
]
# Right; right only under Spider's rules, which drop DISTINCT; wrong; an error.
PREDICTIONS = [
    "SELECT count(*) FROM pet",
    "SELECT kind FROM pet",
    "SELECT name FROM pet WHERE kind = 'cat'",
    "SELECT nobody FROM owner",
]
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n"


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


def zipped(files):
    """A zip's bytes, from {name: file or bytes}."""
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, bytes) else content.read_bytes())
    return packed.getvalue()


def wait_for(condition):
    start = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - start
        assert waited < PATIENCE_SECONDS, "waited in vain"
        # Ever less often, or the asking would starve the background job that it waits for.
        time.sleep(min(0.02 + waited / 10, 0.5))
    return value


def mongods(home):
    """Only those that serve this home."""
    wanted = f"--dbpath={home}/mongodb/data"
    found = psutil.process_iter(["name", "cmdline"])
    return [
        each for each in found if each.info["name"] == "mongod" and wanted in (each.info["cmdline"] or ())
    ]


def clear_up(home):
    """A home whose path does not suit a socket has a folder in /tmp too."""
    from sqlsight.manager.mongodb.private_server import _socket_folder

    wait_for(lambda: not mongods(home))
    with suppress(OSError):
        shutil.rmtree(_socket_folder(home / "mongodb"))


def contents(store):
    """How much of everything the store holds, published or not."""
    names = ("datasets", "pages", "databases.files", "databases.chunks", "claims")
    return {name: count for name in names if (count := store.mongo[name].count_documents({}))}


@pytest.fixture
def pets(tmp_path):
    """A small dataset in Spider's layout, with three runs."""
    folder = tmp_path / "pets"
    database = make_database(folder / "database" / "pets" / "pets.sqlite", PETS)
    rows = [{"db_id": "pets", "question": text, "query": gold} for text, gold in QUESTIONS]
    (folder / "dev.json").write_text(json.dumps(rows))
    return SimpleNamespace(
        folder=folder,
        database=database,
        dataset=folder / "dev.json",
        mixed=write_lines(folder / "mixed.txt", PREDICTIONS),
        perfect=write_lines(folder / "perfect.txt", [gold for _, gold in QUESTIONS]),
        endless=write_lines(folder / "endless.txt", [*PREDICTIONS[:-1], ENDLESS]),
    )


def _use_home(monkeypatch, home):
    monkeypatch.setenv("SQLSIGHT_HOME", str(home))
    monkeypatch.delenv("SQLSIGHT_MONGODB_URL", raising=False)
    return home


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home, for tests that start and stop its MongoDB."""
    yield _use_home(monkeypatch, tmp_path.resolve() / "home")
    clear_up(tmp_path.resolve() / "home")


@pytest.fixture(scope="session")
def running_mongo(tmp_path_factory):
    from pymongo import MongoClient

    from sqlsight.manager.mongodb.private_server import private_server
    from sqlsight.progress import silent

    folder = tmp_path_factory.mktemp("home").resolve()
    with private_server(folder, silent) as url, MongoClient(url) as client:
        yield SimpleNamespace(home=folder, url=url, database=client.sqlsight)


@pytest.fixture
def store(running_mongo, monkeypatch):
    """An empty store on a MongoDB that is already running. Child processes open the same one."""
    from sqlsight.manager.store import open_store

    _use_home(monkeypatch, running_mongo.home)
    for name in running_mongo.database.list_collection_names():
        running_mongo.database[name].delete_many({})
    with open_store() as opened:
        yield opened


@pytest.fixture(scope="session")
def kept_pool():
    """One worker for many tests: starting it costs far more than scoring a few questions."""
    from sqlsight.evaluation.processes.recovery import score_in
    from sqlsight.evaluation.processes.worker import Worker

    worker, turn = Worker(), threading.Lock()

    def pool(batches, method):
        for batch in batches:
            with turn:
                scored = score_in(worker, batch, method, lambda: None)
            yield batch, scored

    yield pool
    worker.stop()


@pytest.fixture
def bring_in(store, pets, kept_pool, monkeypatch):
    """Imports files in this process, and returns the dataset's entry."""
    from sqlsight import evaluation
    from sqlsight.formats import ReadOptions, open_inputs
    from sqlsight.manager.importing import ImportOptions, import_runs
    from sqlsight.progress import silent

    monkeypatch.setattr(evaluation, "score", partial(evaluation.score, pool=kept_pool))

    def run(*predictions, dataset=pets.dataset, name="pets", progress=silent, **options):
        with open_inputs(dataset, predictions, ReadOptions()) as inputs:
            return import_runs(
                store, inputs.dataset, inputs.runs, ImportOptions(name, **options), progress
            ).entry

    return run


@pytest.fixture
def spawn():
    """Starts Python with these arguments, in a process group of its own as a shell would."""
    started = []

    def start(*arguments, through=(), **environment):
        process = subprocess.Popen(
            [*through, sys.executable, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            env=os.environ | environment,
            cwd=Path(__file__).parents[1],
        )
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        with suppress(ValueError):
            process.communicate()


@pytest.fixture
def start_server(spawn):
    """The real `sqlsight serve`, and its address."""

    def start(*arguments, **options):
        process = spawn("-m", "sqlsight", "serve", "--no-browser", "--port=0", *arguments, **options)
        address = re.search(r"http://\S+", process.stdout.readline())
        assert address, process.communicate()
        return process, address[0]

    return start


@pytest.fixture
def client(store, monkeypatch):
    """It verifies no run unasked, so that results do not change under a test."""
    from sqlsight.api.app import create_app
    from sqlsight.jobs.runner import Runner

    with Runner(store) as runner:
        monkeypatch.setattr(runner, "catch_up", lambda: None)
        yield create_app(runner).test_client()


@pytest.fixture
def drop(client):
    """Uploads {relative path: file or bytes}, and returns the upload's id."""

    def send(files):
        upload = client.post("/api/uploads").json["id"]
        for path, content in files.items():
            data = content if isinstance(content, bytes) else content.read_bytes()
            reply = client.put(f"/api/uploads/{upload}/files", query_string={"path": path}, data=data)
            assert reply.status_code == 204, reply.json
        return upload

    return send
