"""Turns a heap of dropped tables into a stored checklist."""

import json
from functools import partial

from sqlsight.formats.wording import counted
from sqlsight.jobs.board import Board, Job
from sqlsight.jobs.uploads import Uploads
from sqlsight.manager.importing import ImportOptions, import_runs
from sqlsight.manager.store import Store
from sqlsight.progress import Progress


def work(store: Store, job: Job, progress: Progress) -> None:
    """The job's arguments are the fields of ChecklistOptions, as JSON."""
    from sqlsight import checklist

    fields = json.loads(job.arguments)
    corrections = checklist.Corrections(**fields.pop("corrections"))
    options = checklist.ChecklistOptions(**fields, corrections=corrections)
    folder = Uploads(store.home).folder(job.subject)
    progress("Reading the tables", 0, None)
    made = checklist.generate([folder], options, progress, within=store.session.folder, name=job.dataset)
    note = [f"A checklist generated from {counted(len(made.tables), 'table')} with seed {options.seed}."]
    if options.budget:
        note.append(f"Each database is sampled to at most {options.budget:,} cells.")
    if len(made.questions) < options.size:
        note.append(f"The tables gave only {len(made.questions):,} of the {options.size:,} tests asked for.")
    stored = ImportOptions(job.dataset, note=" ".join(note), gaps=made.gaps)
    board = Board(store)
    import_runs(
        store, made, [], stored, progress, partial(board.finish, job, "done"), partial(board.expect, job)
    )
