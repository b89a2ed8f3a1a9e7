"""Writes stored results to a file."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sqlsight import formats
from sqlsight.errors import InputError
from sqlsight.manager.annotations import Annotation, read_annotations
from sqlsight.manager.exports.dataset import export_dataset
from sqlsight.manager.exports.filtering import Filters, Selection, select
from sqlsight.manager.review.suspicions import suspicions_of
from sqlsight.manager.store import Store
from sqlsight.manager.store.entries import DatasetEntry, RunEntry
from sqlsight.progress import Progress, reported, silent
from sqlsight.records import Question, Result, Rules
from sqlsight.result_records import result_record


def export_selected(
    store: Store,
    dataset: DatasetEntry,
    runs: Sequence[RunEntry],
    rules: Rules | None,
    filters: Filters,
    path: Path,
    progress: Progress = silent,
    *,
    original: bool = False,
) -> int:
    """Returns how many results it wrote, or for a zip how many questions: those that pass in any run."""
    as_dataset = path.suffix.lower() == ".zip"
    selections = [select(store, dataset, run, rules, filters) for run in runs]
    if as_dataset and filters == Filters():
        indexes: Sequence[int] = range(dataset.questions)
    elif not runs:
        raise InputError(f"Dataset {dataset.name} has no runs, so it can only be exported whole, as a .zip.")
    elif as_dataset:
        indexes = sorted({index for selection in selections for index in selection.indexes})
    else:
        export_records(store, dataset, selections, path, progress)
        return sum(len(selection.indexes) for selection in selections)
    export_dataset(store, dataset, runs, indexes, path, progress, original=original)
    return len(indexes)


def export_records(
    store: Store,
    dataset: DatasetEntry,
    selections: Sequence[Selection],
    path: Path,
    progress: Progress = silent,
) -> None:
    total = sum(len(selection.indexes) for selection in selections)
    annotations = {each.run.id: read_annotations(store, dataset, each.run) for each in selections}
    # Without any, the file is the same as the one that `evaluate` writes.
    annotated = any(annotations.values())
    suspicions = suspicions_of(store, dataset, {index for each in selections for index in each.indexes})
    changes = store.changes(dataset)
    imported = zip(changes, store.imported_questions(dataset.id, list(changes)), strict=True)
    originals = {index: question.public_gold for index, question in imported}

    def records() -> Iterator[dict[str, Any]]:
        rows = ((each, *pair) for each in selections for pair in _answered(store, dataset, each))
        for selection, question, result in reported(rows, "Exporting", total, progress):
            own = annotations[selection.run.id].get(result.index, Annotation())
            record = result_record(
                selection.run.name, question, result, selection.rules, suspicions[result.index]
            )
            if changes:
                record |= {"review": question.review, "original_gold": originals.get(result.index)}
            yield record | own.record() if annotated else record

    with store.reading(dataset):
        formats.write_records(records(), path)


def _answered(store: Store, dataset: DatasetEntry, selection: Selection) -> Iterator[tuple[Question, Result]]:
    questions = store.questions(dataset, selection.indexes)
    results = store.results(dataset, selection.run, selection.indexes)
    return ((question, result) for question, result in zip(questions, results, strict=True) if result)
