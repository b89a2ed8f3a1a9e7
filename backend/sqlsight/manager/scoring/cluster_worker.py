"""What a Dask worker does with a batch: it fetches the database, and looks after a process that scores.

Queries stay out of the worker itself, whose threads share their limits and can be neither stopped nor lost.
"""

import fcntl
import os
import pickle
import threading
import time
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import cache
from pathlib import Path

from distributed import get_worker

from sqlsight import evaluation
from sqlsight.errors import SetupError
from sqlsight.evaluation.processes.recovery import score_in
from sqlsight.evaluation.processes.worker import Watch, Worker
from sqlsight.manager.errors import NotFoundError
from sqlsight.manager.mongodb.connection import URL_VARIABLE, home_folder
from sqlsight.manager.mongodb.locks import open_lock, try_lock
from sqlsight.manager.store import open_store
from sqlsight.manager.store.files import Files, Transfer
from sqlsight.records import Database

_LOCK_POLL_SECONDS = 0.05


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.process = Worker()


_own = _PerThread()
_own_versions = cache(evaluation.versions)


def score_batch(versions: dict[str, str], task: bytes) -> bytes:
    worker = get_worker()
    state = worker.state.tasks[worker.get_current_task()]

    def watch() -> None:
        # Dask only marks a running task as cancelled, and waits for it to end.
        if state.state == "cancelled":
            raise CancelledError

    try:
        _check_versions(versions)
        batch, method = pickle.loads(task)
        batch = batch._replace(database=batch.database and _fetched(batch.database, watch))
        return pickle.dumps(score_in(_own.process, batch, method, watch))
    except (SetupError, OSError) as error:
        raise SetupError(f"On the Dask worker {worker.address}: {error}") from None


def _check_versions(wanted: dict[str, str]) -> None:
    """A run records one set of versions, which must be true of all its verdicts."""
    own = _own_versions(table_qa="pandas" in wanted)
    if differing := [
        f"{name} is {own.get(name)}, not {it}" for name, it in wanted.items() if own.get(name) != it
    ]:
        raise SetupError(
            f"{'; '.join(differing)}. Verdicts depend on these versions: give it the same as the server."
        )


def _fetched(database: Database, watch: Watch) -> Database:
    folder = home_folder() / "worker"
    paths = [folder / name for name in (database.path, *database.suite)]
    if not all(path.exists() for path in paths):
        _download(paths, folder, watch)
    return replace(database, path=paths[0], suite=tuple(paths[1:]))


def _download(paths: list[Path], folder: Path, watch: Watch) -> None:
    if not os.environ.get(URL_VARIABLE):
        raise SetupError(f"{URL_VARIABLE} is not set. Workers need it, to fetch databases.")
    with open_store() as store, open_lock(store.home / "worker.lock") as lock:
        # Whoever waits here, thread or process, then finds the file that it came for.
        while not try_lock(lock, fcntl.LOCK_EX):
            watch()
            time.sleep(_LOCK_POLL_SECONDS)
        files, transfer = Files(store.session, folder), Transfer("", None, lambda *_: watch())
        try:
            for path in paths:
                files.fetch(path.stem, path.suffix, transfer)
        except NotFoundError:
            raise SetupError(f"A database is missing. {URL_VARIABLE} must name the server's store.") from None
        files.uncache_deleted()
        store.session.clear_the_dead()
