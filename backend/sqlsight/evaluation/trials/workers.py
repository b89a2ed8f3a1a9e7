"""Processes kept ready for trials, so that a server runs no query itself and none for long."""

import threading
import time
from functools import partial

from sqlsight.errors import SqlsightError
from sqlsight.evaluation.processes.crew import BusyError, Crew
from sqlsight.evaluation.processes.worker import CrashError
from sqlsight.evaluation.trials.trial import Findings, Trial, run_trial

QUERY_SECONDS = 5
TRIAL_SECONDS = 30
"""For all of a trial's queries and comparisons together."""
WORKERS = 2
MOST_WAITING = 4
_WAITING_SECONDS = 2 * QUERY_SECONDS


class TrialWorkers(Crew):
    def __init__(self) -> None:
        super().__init__(WORKERS, preload=[run_trial.__module__, "sqlsight.sql.analysis"])
        self._admitted = threading.Semaphore(WORKERS + MOST_WAITING)

    def warm_up(self) -> None:
        with self.worker() as worker:
            worker.start()

    def run(self, trial: Trial) -> Findings:
        if not self._admitted.acquire(blocking=False):
            raise BusyError
        try:
            with self.worker(wait=_WAITING_SECONDS) as worker:
                return worker.call(partial(run_trial, trial), partial(self._watch_since, time.monotonic()))
        except CrashError as crash:
            raise SqlsightError(f"The query's process {crash}.") from None
        finally:
            self._admitted.release()

    def _watch_since(self, started: float) -> None:
        self.watch()
        if time.monotonic() - started > TRIAL_SECONDS:
            raise SqlsightError(f"Running and comparing was stopped after {TRIAL_SECONDS} s.")
