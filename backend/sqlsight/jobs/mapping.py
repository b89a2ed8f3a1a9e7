"""Lays out a stored dataset's question map."""

from sqlsight.jobs.board import Job
from sqlsight.manager.maps import build_map
from sqlsight.manager.store import Store
from sqlsight.progress import Progress


def work(store: Store, job: Job, progress: Progress) -> None:
    build_map(store, store.catalogue.dataset(job.subject), job.arguments, progress)
