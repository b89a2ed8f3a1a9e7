"""Processes for long work that a request waits for. In the server's own, it would slow every other."""

import resource
import tempfile
import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from sqlsight.errors import SqlsightError
from sqlsight.evaluation.processes.worker import CrashError, Worker
from sqlsight.manager.store import Store, open_store

T = TypeVar("T")

MOST_AT_ONCE = 3
IDLE_SECONDS = 60
"""After this they end, and give their memory back."""


class Assistants:
    def __init__(self) -> None:
        self._places = threading.Semaphore(MOST_AT_ONCE)
        self._idle: dict[Worker, threading.Timer] = {}
        self._lock = threading.Lock()
        self._closed = False

    def call(self, work: Callable[[Store], T]) -> T:
        """`work` is pickled, and what it raises is raised here."""
        with self._places:
            with self._lock:
                worker, timer = self._idle.popitem() if self._idle else (Worker(), None)
            if timer:
                timer.cancel()
            try:
                file_limit = resource.getrlimit(resource.RLIMIT_FSIZE)
                return worker.call(partial(_with_store, work, file_limit), self._watch)
            except CrashError as crash:
                raise SqlsightError(f"The process that worked on this {crash}.") from None
            finally:
                self._rest(worker)

    def close(self) -> None:
        self._closed = True
        for worker in list(self._idle):
            self._dismiss(worker)

    def _rest(self, worker: Worker) -> None:
        timer = threading.Timer(IDLE_SECONDS, self._dismiss, [worker])
        timer.daemon = True
        with self._lock:
            self._idle[worker] = timer
        timer.start()

    def _dismiss(self, worker: Worker) -> None:
        with self._lock:
            timer = self._idle.pop(worker, None)
        if timer:
            timer.cancel()
            worker.stop()

    def _watch(self) -> None:
        if self._closed:
            raise SqlsightError("The server is stopping.")


def _with_store(work: Callable[[Store], T], file_limit: tuple[int, int]) -> T:
    # A worker's own limit is meant for a query's sort files, and an export may be larger.
    resource.setrlimit(resource.RLIMIT_FSIZE, file_limit)
    with open_store() as store:
        tempfile.tempdir = str(store.session.folder)
        try:
            return work(store)
        finally:
            tempfile.tempdir = None
