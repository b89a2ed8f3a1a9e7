"""Processes kept ready for trials, so that a server runs no query itself and none for long."""

import threading
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack
from importlib import import_module
from queue import Empty, LifoQueue

from sqlsight.errors import SqlsightError
from sqlsight.evaluation.trial import Findings, Trial, run_trial
from sqlsight.evaluation.workers import worker_pool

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
        self._workers = [_Worker() for _ in range(WORKERS)]
        # The one used last goes first, so that a second process starts only when it is needed.
        self._idle = LifoQueue[_Worker]()
        for worker in reversed(self._workers):
            self._idle.put(worker)
        self._places = threading.Semaphore(WORKERS + MOST_WAITING)

    def warm_up(self) -> None:
        self._workers[0].start()

    def close(self) -> None:
        for worker in self._workers:
            worker.close()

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
            return worker.run(trial)


class _Worker:
    def __init__(self) -> None:
        self._life = ExitStack()
        self._pool: Executor | None = None

    def start(self) -> Executor:
        if self._pool is None:
            self._pool = self._life.enter_context(worker_pool(1))
            self._pool.submit(_load_parser)
        return self._pool

    def close(self) -> None:
        self._pool = None
        self._life.close()

    def run(self, trial: Trial) -> Findings:
        try:
            findings, at_rest = self.start().submit(_run, trial).result(TRIAL_SECONDS)
        except TimeoutError:
            self.close()
            raise SqlsightError(f"Running and comparing was stopped after {TRIAL_SECONDS} s.") from None
        except BrokenExecutor:
            self.close()
            raise SqlsightError("The query's process was killed, perhaps for lack of memory.") from None
        if not at_rest:
            self.close()
        return findings


def _load_parser() -> None:
    import_module("sqlsight.sql.analysis")


def _run(trial: Trial) -> tuple[Findings, bool]:
    """Also whether its queries have all ended. One that SQLite cannot interrupt ends with its process."""
    before = set(threading.enumerate())
    findings = run_trial(trial)
    started = set(threading.enumerate()) - before
    for thread in started:
        thread.join(0.2)
    return findings, not any(thread.is_alive() for thread in started)
