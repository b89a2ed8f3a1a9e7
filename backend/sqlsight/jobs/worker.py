"""Does one job and records how it ended. `python -m sqlsight.jobs.worker JOB` does so for the server."""

import logging
import os
import sys
import tempfile
import threading
import time

from sqlsight.errors import SqlsightError
from sqlsight.jobs.board import STORE_LOST, Board, Job
from sqlsight.jobs.kinds import KINDS
from sqlsight.jobs.messages import EXPECTED_FAILURES, explain
from sqlsight.manager.store import Store, open_store
from sqlsight.progress import Progress, silent

REPORT_SECONDS = 0.2


class _CancelledError(Exception):
    pass


def perform(store: Store, job: Job, watcher: Progress = silent) -> Exception | None:
    """Takes a job that has been started, and returns what made it fail."""
    board = Board(store)
    try:
        if not board.has_published(job):
            KINDS[job.kind].work(store, job, _reporting(board, job, watcher))
    except _CancelledError:
        board.finish(job, "cancelled")
    except Exception as error:
        if not isinstance(error, EXPECTED_FAILURES):
            logging.getLogger(__name__).exception("The %s job failed", job.kind)
        board.finish(job, "failed", explain(error, store.home))
        return error
    else:
        board.finish(job, "done")
    return None


def _reporting(board: Board, job: Job, watcher: Progress) -> Progress:
    last_stage, due = "", 0.0

    def progress(stage: str, done: int, total: int | None, /) -> None:
        nonlocal last_stage, due
        watcher(stage, done, total)
        if stage != last_stage or time.monotonic() >= due:
            if not board.report(job, stage, done, total):
                raise _CancelledError
            last_stage, due = stage, time.monotonic() + REPORT_SECONDS

    return progress


def _exit_with_the_server() -> None:
    """The server holds the other end of standard input, and never writes to it."""
    os.read(0, 1)
    os._exit(1)


def main() -> None:
    """SIGTERM ends it on the spot, since Python may swallow a handler's exception. The server clears up."""
    threading.Thread(target=_exit_with_the_server, daemon=True).start()
    try:
        _perform_for_the_server(sys.argv[1])
    except SqlsightError:
        sys.exit(STORE_LOST)


def _perform_for_the_server(job_id: str) -> None:
    with open_store() as store:
        job = Board(store).job(job_id)
        # So that what a killed job had unzipped is swept with it.
        tempfile.tempdir = str(store.session.folder)
        os.nice(KINDS[job.kind].niceness)
        perform(store, job)


if __name__ == "__main__":
    main()
