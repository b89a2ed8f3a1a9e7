"""The kinds of job. Each has a module of its own, with a function that does the work."""

from collections.abc import Callable
from typing import NamedTuple

from sqlsight.jobs import generation, mapping, model_run, rescoring, upload_import, verification
from sqlsight.jobs.board import Job, Kind
from sqlsight.manager.store import Store
from sqlsight.progress import Progress


class JobKind(NamedTuple):
    work: Callable[[Store, Job, Progress], None]
    niceness: int = 5
    reads_upload: bool = False
    """Whether its subject is an upload, from which it stores a dataset or adds to one."""


KINDS: dict[Kind, JobKind] = {
    "import": JobKind(upload_import.work, reads_upload=True),
    "checklist": JobKind(generation.work, reads_upload=True),
    "map": JobKind(mapping.work, niceness=15),
    "model": JobKind(model_run.work),
    "verify": JobKind(verification.work, niceness=15),
    "rescore": JobKind(rescoring.work, niceness=10),
}
