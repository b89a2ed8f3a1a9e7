"""Reads a heap of dropped files: a dataset with or without runs, or runs for a stored dataset."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Self

from sqlsight import formats
from sqlsight.errors import InputError
from sqlsight.formats.files import read_opening
from sqlsight.jobs.board import Board, Job
from sqlsight.jobs.uploads import Uploads
from sqlsight.manager.importing import ImportOptions, import_runs
from sqlsight.manager.store import Store
from sqlsight.progress import Progress
from sqlsight.records import ScoringOptions


@dataclass(frozen=True, slots=True)
class UploadImport:
    name: str
    replace: bool
    subset: bool
    columns: dict[str, str]
    scoring: ScoringOptions
    lite: bool = False

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text)
        return cls(**fields | {"scoring": ScoringOptions(**fields["scoring"])})

    @property
    def read_options(self) -> formats.ReadOptions:
        return formats.ReadOptions(columns=self.columns, subset=self.subset, lite=self.lite)

    @property
    def import_options(self) -> ImportOptions:
        return ImportOptions(self.name, self.replace, scoring=self.scoring)


def work(store: Store, job: Job, progress: Progress) -> None:
    request, board = UploadImport.from_json(job.arguments), Board(store)
    finish, expect = partial(board.finish, job, "done"), partial(board.expect, job)
    progress("Reading the files", 0, None)
    found = formats.recognise(Uploads(store.home).folder(job.subject), request.read_options)
    with (
        formats.open_heap(found, request.read_options, progress) as heap,
        open_upload(store, heap, request, progress) as inputs,
    ):
        import_runs(store, inputs.dataset, inputs.runs, request.import_options, progress, finish, expect)


@contextmanager
def open_upload(
    store: Store, found: formats.Recognised, request: UploadImport, progress: Progress
) -> Iterator[formats.Inputs]:
    options = replace(request.read_options, databases=found.databases)
    if found.dataset is not None:
        with formats.open_inputs(found.dataset, found.predictions, options, progress) as inputs:
            yield inputs
        return
    if not found.predictions:
        raise InputError("None of these files holds questions with their golds, or predictions.")
    stored = store.catalogue.find(request.name) if request.name else None
    if stored is None:
        # A file that cannot be read at all passes for predictions, and its own fault is the one to name.
        for path in found.predictions:
            read_opening(path, options.columns)
        raise InputError(
            "These files hold predictions but no questions. Add the dataset's files, "
            "or give the name of a stored dataset to add the runs to."
        )
    dataset = store.dataset(stored, progress)
    yield formats.Inputs(dataset, formats.read_runs(found.predictions, dataset, options))
