"""Verifies a stored run."""

from sqlsight.jobs.board import Job
from sqlsight.manager.review.verifying import verify_run
from sqlsight.manager.store import Store
from sqlsight.progress import Progress


def work(store: Store, job: Job, progress: Progress) -> None:
    verify_run(store, job.subject, progress)
