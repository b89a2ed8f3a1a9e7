"""Runs the server's jobs, each in a process of its own.

There a job cannot hold up a request, gives its memory back, and can be stopped whatever it is doing.
"""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Self

from pymongo.errors import ConnectionFailure, PyMongoError

from sqlsight.evaluation.trials.workers import TrialWorkers
from sqlsight.jobs.assistants import Assistants
from sqlsight.jobs.board import ACTIVE, STORE_LOST, Board, Job, Kind
from sqlsight.jobs.due import add_due_jobs, rescore_job
from sqlsight.jobs.kinds import KINDS
from sqlsight.jobs.messages import EXPECTED_FAILURES, explain
from sqlsight.jobs.model_run import remove_orphaned_replies
from sqlsight.jobs.uploads import Uploads
from sqlsight.manager.errors import ConflictError, NotFoundError
from sqlsight.manager.maps import check_possible
from sqlsight.manager.mongodb.connection import describe_failure
from sqlsight.manager.store import Store
from sqlsight.manager.store.catalogue import check_name
from sqlsight.manager.store.entries import DatasetEntry

POLL_SECONDS = 0.1
NOTICE_SECONDS = 5
CANCEL_GRACE_SECONDS = 1
EXIT_SECONDS = 1
CRASHED = "The job's process ended unexpectedly, perhaps for lack of memory."


class Runner:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.board = Board(store)
        self.uploads = Uploads(store.home)
        self.trials = TrialWorkers()
        self.assistants = Assistants()
        # One job of each kind at a time: each uses every core, but an import must not wait for a map.
        self._lanes = {kind: ThreadPoolExecutor(1) for kind in KINDS}
        self._queued = set[str]()
        self._queueing = threading.Lock()
        self._stopping = threading.Event()

    def __enter__(self) -> Self:
        self.tidy()
        for dataset in self.store.catalogue.datasets():
            self._queue(self.board.add_map(dataset))
        self.catch_up()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self.trials.close()
        self.assistants.close()
        for lane in self._lanes.values():
            lane.shutdown(cancel_futures=True)
        self.board.interrupt(self.store.session.id)
        self.store.sweep()

    def start(self, kind: Kind, dataset: str, subject: str, arguments: str, run: str | None = None) -> Job:
        check_name(dataset, "dataset")
        if KINDS[kind].reads_upload:
            self.uploads.folder(subject)
            self._check_unused(subject)
        job = self.board.add(kind, dataset, subject, arguments, run)
        self._queue(job)
        return job

    def start_map(self, dataset: DatasetEntry, name: str) -> None:
        check_possible(dataset, name)
        self._queue(self.board.add_map(dataset, name))

    def rescore(self, dataset: DatasetEntry) -> None:
        """One that is under way takes up the new decisions itself, or is followed by another."""
        job = rescore_job(self.store, dataset)
        if self.board.renew(job):
            self._queue(job)

    def catch_up(self) -> None:
        self.board.forget_obsolete()
        for job in add_due_jobs(self.store):
            self._queue(job)

    def keep_up(self) -> None:
        """Until the server stops, notices what other processes store."""
        while not self._stopping.wait(NOTICE_SECONDS):
            with suppress(PyMongoError, NotFoundError):
                self.catch_up()
                # A write can be stored though its answer was lost, and its job is then in no lane.
                for job in self.board.jobs():
                    if (job.state, job.session) == ("queued", self.store.session.id):
                        self._queue(job)

    def retry(self, job_id: str) -> Job:
        job = self.board.retry(job_id)
        self._queue(job)
        return job

    def dismiss(self, job_id: str) -> None:
        self.board.dismiss(job_id)
        job = self.board.job(job_id)
        if KINDS[job.kind].reads_upload and job.subject not in self._needed_uploads():
            self.uploads.remove(job.subject)

    def discard_upload(self, upload: str) -> None:
        """Unless a job may yet read it; it then goes with that job."""
        self.uploads.folder(upload)
        if upload not in self._needed_uploads():
            self.uploads.remove(upload)

    def tidy(self) -> None:
        self.board.forget_obsolete()
        self.uploads.remove_abandoned(self._needed_uploads())
        remove_orphaned_replies(self.store)
        self.store.sweep()

    def _needed_uploads(self) -> set[str]:
        return {job.subject for job in self.board.jobs() if job.state != "done" and not job.dismissed}

    def _check_unused(self, upload: str) -> None:
        if any(job.subject == upload and job.state in ACTIVE for job in self.board.jobs()):
            raise ConflictError("Another job is already reading these files.")

    def _queue(self, job: Job | None) -> None:
        if job and not self._stopping.is_set():
            with self._queueing:
                if job.attempt not in self._queued:
                    self._queued.add(job.attempt)
                    self._lanes[job.kind].submit(self._see_through, job)

    def _see_through(self, job: Job) -> None:
        reason = CRASHED
        try:
            self.board.start(job)
            if not self.board.should_stop(job) and self._watch(job) == STORE_LOST:
                reason = describe_failure(ConnectionFailure())
        except Exception as error:
            if not isinstance(error, EXPECTED_FAILURES):
                logging.getLogger(__name__).exception("The %s job could not be run", job.kind)
            reason = explain(error, self.store.home)
        # A job left as running under a living server would never show as failed, so wait for MongoDB.
        while not self._stopping.is_set():
            with suppress(PyMongoError):
                self._wind_up(job, reason)
                return
            self._stopping.wait(1)

    def _watch(self, job: Job) -> int:
        """The exit status of the job's process."""
        command = [sys.executable, "-P", "-m", "sqlsight.jobs.worker", job.id]
        # A group, not a session: Linux may share the processors evenly among sessions, however nice they are.
        with subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0) as worker:
            wanted_at = time.monotonic()
            while worker.poll() is None and not self._stopping.wait(POLL_SECONDS):
                with suppress(PyMongoError):
                    if not self.board.should_stop(job):
                        wanted_at = time.monotonic()
                    elif time.monotonic() - wanted_at > CANCEL_GRACE_SECONDS:
                        break
            worker.terminate()
            with suppress(subprocess.TimeoutExpired):
                worker.wait(EXIT_SECONDS)
            worker.kill()
        with suppress(ProcessLookupError):
            os.killpg(worker.pid, signal.SIGTERM)  # Whatever it had started.
        return worker.returncode

    def _wind_up(self, job: Job, reason: str) -> None:
        self.board.start(job)
        if self.board.has_published(job):
            self.board.finish(job, "done")
        elif self.board.should_stop(job):
            self.board.finish(job, "cancelled")
        else:
            self.board.finish(job, "failed", reason)
        self.store.sweep()
        if KINDS[job.kind].reads_upload and self.board.job(job.id).state == "done":
            self.uploads.remove(job.subject)
            if dataset := self.store.catalogue.find(job.dataset):
                self._queue(self.board.add_map(dataset))
        self.catch_up()
