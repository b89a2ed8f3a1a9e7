"""Re-scores a dataset's runs on the questions that its review has changed."""

from sqlsight.jobs.board import Job
from sqlsight.manager.review.rescoring import apply_decisions
from sqlsight.manager.store import Store
from sqlsight.progress import Progress


def work(store: Store, job: Job, progress: Progress) -> None:
    apply_decisions(store, job.subject, progress)
