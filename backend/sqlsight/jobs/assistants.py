"""Processes for long work that a request waits for. In the server's own, it would slow every other."""

import resource
import tempfile
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from sqlsight.errors import SqlsightError
from sqlsight.evaluation.processes.crew import Crew
from sqlsight.evaluation.processes.worker import CrashError
from sqlsight.manager.store import Store, open_store

T = TypeVar("T")

MOST_AT_ONCE = 3
IDLE_SECONDS = 60
"""After this they end, and give their memory back."""


class Assistants(Crew):
    def __init__(self) -> None:
        super().__init__(MOST_AT_ONCE)

    def call(self, work: Callable[[Store], T]) -> T:
        """`work` is pickled, and what it raises is raised here."""
        file_limit = resource.getrlimit(resource.RLIMIT_FSIZE)
        try:
            with self.worker(linger=IDLE_SECONDS) as worker:
                return worker.call(partial(_with_store, work, file_limit), self.watch)
        except CrashError as crash:
            raise SqlsightError(f"The process that worked on this {crash}.") from None


def _with_store(work: Callable[[Store], T], file_limit: tuple[int, int]) -> T:
    # A worker's own limit is meant for a query's sort files, and an export may be larger.
    resource.setrlimit(resource.RLIMIT_FSIZE, file_limit)
    with open_store() as store:
        tempfile.tempdir = str(store.session.folder)
        try:
            return work(store)
        finally:
            tempfile.tempdir = None
