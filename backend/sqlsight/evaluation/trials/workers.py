"""Processes kept ready for trials, so that a server runs no query itself and none for long."""

import threading
import time
from contextlib import ExitStack, suppress
from functools import partial
from queue import Empty, LifoQueue

from sqlsight.errors import SqlsightError
from sqlsight.evaluation.processes.worker import CrashError, Worker
from sqlsight.evaluation.trials.trial import Findings, Trial, run_trial

QUERY_SECONDS = 5
TRIAL_SECONDS = 30
"""For all of a trial's queries and comparisons together."""
WORKERS = 2
MOST_WAITING = 4
_WAITING_SECONDS = 2 * QUERY_SECONDS


class BusyError(SqlsightError):
    def __init__(self) -> None:
        super().__init__("Other queries are still running. Try again in a few seconds.")


class TrialWorkers:
    def __init__(self) -> None:
        # The one used last goes first, so that a second process starts only when it is needed.
        self._idle = LifoQueue[Worker]()
        for _ in range(WORKERS):
            self._idle.put(Worker(preload=["sqlsight.evaluation.trials.trial", "sqlsight.sql.analysis"]))
        self._places = threading.Semaphore(WORKERS + MOST_WAITING)
        self._closed = False

    def warm_up(self) -> None:
        with suppress(Empty), ExitStack() as held:
            worker = self._idle.get_nowait()
            held.callback(self._idle.put, worker)
            worker.start()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            for _ in range(WORKERS):
                self._idle.get().stop()

    def run(self, trial: Trial) -> Findings:
        if not self._places.acquire(blocking=False):
            raise BusyError
        with ExitStack() as held:
            held.callback(self._places.release)
            try:
                worker = self._idle.get(timeout=_WAITING_SECONDS)
            except Empty:
                raise BusyError from None
            held.callback(self._idle.put, worker)
            try:
                return worker.call(partial(run_trial, trial), partial(self._watch, time.monotonic()))
            except CrashError as crash:
                raise SqlsightError(f"The query's process {crash}.") from None

    def _watch(self, started: float) -> None:
        if self._closed:
            raise SqlsightError("The server is stopping.")
        if time.monotonic() - started > TRIAL_SECONDS:
            raise SqlsightError(f"Running and comparing was stopped after {TRIAL_SECONDS} s.")
