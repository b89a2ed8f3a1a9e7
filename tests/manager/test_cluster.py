import fcntl
import json
import os
import socket
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from types import SimpleNamespace

import psutil
import pytest

from sqlsight import evaluation
from sqlsight.errors import SetupError
from sqlsight.manager.importing import ImportOptions, import_runs
from sqlsight.manager.scoring import cluster as cluster_module
from sqlsight.manager.scoring import score
from sqlsight.records import Database, Dataset, Question, Run, ScoringOptions
from tests.scoring_fixtures import make_database
from tests.store_fixtures import PETS, PREDICTIONS, QUESTIONS, contents, wait_for, write_lines

WORKERS = {"first": ["--nthreads=2"], "second": ["--nthreads=1", "--no-nanny"]}
SERVERS_SECRET = "only-in-the-servers-url"


@contextmanager
def dask(folder, *arguments, **environment):
    folder.mkdir()
    with (folder / "log").open("w") as log:
        process = psutil.Popen(
            [sys.executable, "-m", "dask", *arguments, "--host=127.0.0.1", "--no-dashboard"],
            cwd=folder,
            env=os.environ | environment | {"DASK_TEMPORARY_DIRECTORY": str(folder)},
            stdout=log,
            stderr=subprocess.STDOUT,
        )
    try:
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            for each in [process, *process.children(recursive=True)]:
                each.kill()
        process.wait()


@contextmanager
def scheduler(folder):
    with dask(
        folder, "scheduler", "--port=0", "--dashboard-address=127.0.0.1:0", "--scheduler-file=address"
    ) as process:
        file = folder / "address"
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        yield SimpleNamespace(address=json.loads(file.read_text())["address"], process=process)


@pytest.fixture(scope="module")
def running_cluster(tmp_path_factory, running_mongo, crashable):
    folder = tmp_path_factory.mktemp("cluster")
    with scheduler(folder / "scheduler") as started, ExitStack() as stack:
        for name, options in WORKERS.items():
            arguments = ["worker", started.address, "--dashboard-address=127.0.0.1:0", *options]
            home, url = str(folder / name), f"{running_mongo.url}/?appName={name}"
            stack.enter_context(
                dask(folder / name, *arguments, SQLSIGHT_HOME=home, SQLSIGHT_MONGODB_URL=url, **crashable)
            )
        wait_for(lambda: all("Registered to" in (folder / it / "log").read_text() for it in WORKERS))
        yield SimpleNamespace(address=started.address, folder=folder)


@pytest.fixture
def use_scheduler(store, running_mongo, monkeypatch):
    monkeypatch.setenv("SQLSIGHT_MONGODB_URL", f"{running_mongo.url}/?appName={SERVERS_SECRET}")
    return lambda address: monkeypatch.setenv("SQLSIGHT_DASK_URL", address)


@pytest.fixture
def cluster(running_cluster, use_scheduler):
    use_scheduler(running_cluster.address)
    return running_cluster


@pytest.fixture
def score_one(store, pets):
    dataset = Dataset((Question("?", ("SELECT 1",), "pets"),), {"pets": Database(pets.database)})
    return lambda sql, **options: score(
        store, dataset, [Run("run", {0: sql})], ["standard"], ScoringOptions(3600), **options
    )


def paused_process(link):
    wait_for(link.is_symlink)
    return psutil.Process(int(str(link.readlink())))


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_workers_give_the_local_records_although_one_is_killed(
    store, cluster, tmp_path, monkeypatch, crashable
):
    databases = {
        name: Database(make_database(tmp_path / f"{name}.db", f"{PETS} UPDATE owner SET name = '{name}';"))
        for name in "abc"
    }
    pairs = [
        (name, f"{gold} LIMIT {limit}", prediction)
        for name in [*databases, "absent"]
        for limit in range(1, 21)
        for (_, gold), prediction in zip(QUESTIONS, PREDICTIONS, strict=True)
    ]
    pairs.insert(200, ("c", "SELECT 1", f"SELECT pause('{tmp_path / 'paused'}')"))
    dataset = Dataset(tuple(Question("?", (gold,), name) for name, gold, _ in pairs), databases, "spider")
    runs = [Run("run", {index: prediction for index, (*_, prediction) in enumerate(pairs)})]

    store.mongo.command("profile", 1, filter={"command.find": "databases.chunks"})
    with ThreadPoolExecutor(1) as thread:
        # The sweeps would take the files of a dataset that is not published yet, but for its claim.
        imported = thread.submit(
            import_runs,
            store,
            dataset,
            runs,
            ImportOptions("pets", scoring=ScoringOptions(3600)),
            lambda stage, *_: stage == "Scoring" and store.sweep(),
        )
        dask_worker = paused_process(tmp_path / "paused").parent()
        with ExitStack() as no_download:
            for name in WORKERS:
                lock = no_download.enter_context((cluster.folder / name / "worker.lock").open("a"))
                fcntl.flock(lock, fcntl.LOCK_EX)
            dask_worker.kill()
        [on_cluster] = imported.result().runs
    store.mongo.command("profile", 0)
    reads = list(store.mongo.system.profile.find({"appName": {"$in": [*WORKERS]}}))
    store.mongo.system.profile.drop()

    monkeypatch.setenv("PYTHONPATH", crashable["PYTHONPATH"])
    [local] = evaluation.score(dataset, runs, on_cluster.rules, on_cluster.options)
    assert on_cluster == local
    assert local.results[200].verdicts["standard"].correct

    fetches = Counter((read["appName"], str(read["command"]["filter"])) for read in reads)
    assert set(fetches.values()) == {1}
    assert Counter(name for name, _ in fetches) == {
        name: len(list((cluster.folder / name / "worker").iterdir())) for name in WORKERS
    }
    assert not any(SERVERS_SECRET in log.read_text() for log in cluster.folder.glob("*/log"))


def test_a_crash_costs_one_stored_prediction_and_no_dask_worker(store, cluster, pets):
    questions = tuple(Question("?", (gold,), "pets") for gold in ["SELECT 1", "SELECT segfault()"] * 2)
    run = Run("run", dict(enumerate(["SELECT segfault()", "SELECT 1", "SELECT 1"])))
    losses = (cluster.folder / "scheduler" / "log").read_text().count("Remove worker")
    entry = import_runs(
        store, Dataset(questions, {"pets": Database(pets.database)}), [run], ImportOptions("pets")
    ).entry
    stored = store.results(entry, entry.runs[0], range(3))
    assert [it.verdicts["standard"].status for it in stored] == ["crashed", "gold_error", "ok"]
    assert (cluster.folder / "scheduler" / "log").read_text().count("Remove worker") == losses


def test_code_is_confined_on_workers_which_forget_deleted_files(store, cluster, tmp_path):
    table = write_lines(tmp_path / "Pets.CSV", ["name,age", "Rex,3", "Tom,5"])
    dataset = Dataset((Question("?", ("8",), "pets", type="number"),) * 2, {"pets": Database(table)})
    run = Run("run", {0: "df['age'].sum()", 1: "open('/proc/self/environ').read()"}, kind="code")
    [scored] = score(store, dataset, [run], ["standard"], ScoringOptions())
    verdicts = [it.verdicts["standard"] for it in scored.results]
    assert [(it.correct, it.status) for it in verdicts] == [(True, "ok"), (False, "refused")]
    [fetched] = cluster.folder.glob("*/worker/*.csv")
    assert list(fetched.parent.iterdir()) == [fetched]


def test_cancelling_stops_the_query_on_the_worker(store, cluster, score_one, tmp_path):
    running = []

    def cancel_once_running(*_):
        if (tmp_path / "paused").is_symlink():
            running.append(paused_process(tmp_path / "paused"))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        score_one(f"SELECT pause('{tmp_path / 'paused'}')", progress=cancel_once_running)
    wait_for(lambda: has_ended(running[0]))
    store.sweep()
    assert contents(store) == {}


def test_killing_the_job_stops_the_query_on_the_worker(cluster, pets, spawn, tmp_path):
    run = write_lines(tmp_path / "run.txt", [f"SELECT pause('{tmp_path / 'paused'}')"] * len(QUESTIONS))
    job = spawn("-m", "sqlsight", "import", pets.dataset, run, "--name=pets", "--timeout=3600")
    running = paused_process(tmp_path / "paused")
    job.kill()
    wait_for(lambda: has_ended(running))


def test_a_worker_with_other_versions_is_refused(cluster, score_one, monkeypatch):
    versions = evaluation.versions() | {"sqlite": "3.0.0"}
    monkeypatch.setattr(evaluation, "versions", lambda **_: versions)
    with pytest.raises(SetupError, match=r"On the Dask worker tcp://.*: sqlite is [\d.]+, not 3\.0\.0"):
        score_one("SELECT 1")


def test_a_scheduler_without_fit_workers_and_then_its_loss(use_scheduler, score_one, tmp_path, monkeypatch):
    with scheduler(tmp_path / "scheduler") as empty:
        use_scheduler(empty.address)
        with monkeypatch.context() as patch:
            patch.setattr(cluster_module, "WORKERLESS_SECONDS", 0)
            with pytest.raises(SetupError, match="has had no workers"):
                score_one("SELECT 1")

        (tmp_path / "sqlsight.py").write_text("raise ModuleNotFoundError('No module named sqlsight')")
        worker = ["worker", empty.address, "--no-nanny", "--dashboard-address=127.0.0.1:0"]
        with (
            dask(tmp_path / "worker", *worker, PYTHONPATH=str(tmp_path)),
            pytest.raises(SetupError, match="needs the server's sqlsight"),
        ):
            score_one("SELECT 1")

        def kill_scheduler(stage, *_):
            if stage.startswith("Waiting"):
                with suppress(psutil.NoSuchProcess):
                    empty.process.kill()

        monkeypatch.setattr(cluster_module, "ANSWER_SECONDS", 3)
        with pytest.raises(SetupError, match="cannot be reached"):
            score_one("SELECT 1", progress=kill_scheduler)


def test_settings_that_cannot_work_are_named(use_scheduler, score_one, monkeypatch):
    monkeypatch.setattr(cluster_module, "ANSWER_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        use_scheduler(f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(SetupError, match=r"scheduler at tcp://127\.0\.0\.1:\d+ cannot be reached"):
            score_one("SELECT 1")
    use_scheduler("tcp://127.0.0.1:port")
    with pytest.raises(SetupError, match="tcp://HOST:PORT"):
        score_one("SELECT 1")
    monkeypatch.delenv("SQLSIGHT_MONGODB_URL")
    with pytest.raises(SetupError, match="needs SQLSIGHT_MONGODB_URL"):
        score_one("SELECT 1")
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(SetupError, match=r"\[cluster\]"):
        score_one("SELECT 1")
