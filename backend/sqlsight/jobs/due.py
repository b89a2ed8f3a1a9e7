"""The jobs that nobody asks for: they follow from what is stored."""

from collections.abc import Iterator

from sqlsight.jobs.board import INTERRUPTED, Board, Job
from sqlsight.manager.review.decisions import pending, read_decisions
from sqlsight.manager.review.verifying import needs_verifying
from sqlsight.manager.store import Store
from sqlsight.manager.store.entries import DatasetEntry, RunEntry


def verify_job_id(run: RunEntry) -> str:
    return f"{run.id}-verify"


def rescore_job_id(dataset: DatasetEntry) -> str:
    return f"{dataset.id}-rescore"


def rescore_job(store: Store, dataset: DatasetEntry) -> Job:
    return Job(rescore_job_id(dataset), "rescore", dataset.name, dataset.id, "", store.session.id)


def add_due_jobs(store: Store) -> Iterator[Job]:
    """One that was cancelled, or failed by itself, waits to be tried again."""
    board = Board(store)
    # Before the datasets, so that what a finished job stored is seen.
    earlier = {job.id: job for job in board.jobs()}
    for job in _due(store):
        last = earlier.get(job.id)
        if (last is None or last.state == "done" or last.error == INTERRUPTED) and board.renew(job):
            yield job


def _due(store: Store) -> Iterator[Job]:
    for dataset in store.catalogue.datasets():
        if pending(store, dataset, read_decisions(store, dataset)):
            yield rescore_job(store, dataset)
        for run in filter(needs_verifying, dataset.runs):
            yield Job(verify_job_id(run), "verify", dataset.name, run.id, "", store.session.id, run.name)
