"""The kinds of job. Each is a function that does the work."""

from collections.abc import Callable
from typing import NamedTuple

from sqlsight.jobs import generation, model_run, upload_import
from sqlsight.jobs.board import Job, Kind
from sqlsight.manager.maps import build_map
from sqlsight.manager.review.rescoring import apply_decisions
from sqlsight.manager.review.verifying import verify_run
from sqlsight.manager.store import Store
from sqlsight.progress import Progress


class JobKind(NamedTuple):
    work: Callable[[Store, Job, Progress], None]
    niceness: int = 5
    reads_upload: bool = False
    """Whether its subject is an upload, from which it stores a dataset or adds to one."""


def _map(store: Store, job: Job, progress: Progress) -> None:
    build_map(store, store.catalogue.dataset(job.subject), job.arguments, progress)


def _verify(store: Store, job: Job, progress: Progress) -> None:
    verify_run(store, job.subject, progress)


def _rescore(store: Store, job: Job, progress: Progress) -> None:
    apply_decisions(store, job.subject, progress)


KINDS: dict[Kind, JobKind] = {
    "import": JobKind(upload_import.work, reads_upload=True),
    "checklist": JobKind(generation.work, reads_upload=True),
    "map": JobKind(_map, niceness=15),
    "model": JobKind(model_run.work),
    "verify": JobKind(_verify, niceness=15),
    "rescore": JobKind(_rescore, niceness=10),
}
