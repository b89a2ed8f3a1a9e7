"""Writes a stored dataset as a zip that imports again, with the record of its review."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sqlsight import formats
from sqlsight.errors import InputError
from sqlsight.manager.review.decisions import Decision, decided_changes, read_decisions
from sqlsight.manager.review.revising import as_run
from sqlsight.manager.store import Store
from sqlsight.manager.store.entries import DatasetEntry, RunEntry
from sqlsight.progress import Progress, silent
from sqlsight.records import Dataset


def export_dataset(
    store: Store,
    dataset: DatasetEntry,
    runs: Sequence[RunEntry],
    indexes: Sequence[int],
    path: Path,
    progress: Progress = silent,
    *,
    original: bool = False,
) -> None:
    """A zip of these questions, their databases and the runs' predictions for them, which imports again."""
    if not indexes:
        raise InputError("No question is selected, and a dataset needs at least one.")
    dataset.check_indexes(indexes)
    # The zip holds no verdicts, so it need not wait for the runs to be re-scored.
    decisions = {} if original else read_decisions(store, dataset)
    questions = tuple(store.changed_questions(dataset, indexes, decided_changes(decisions)))
    databases = store.databases(dataset, {question.database for question in questions}, progress)
    written = []
    with store.reading(dataset):
        for run in runs:
            if results := {at: it for at, it in enumerate(store.results(dataset, run, indexes)) if it}:
                written.append(as_run(run, results))
    progress("Writing the dataset", 0, None)
    formats.write_dataset(
        Dataset(questions, databases, dataset.benchmark, dataset.lite),
        written,
        path,
        _review_record(store, dataset, decisions, indexes),
    )


def _review_record(
    store: Store, dataset: DatasetEntry, decisions: Mapping[int, Decision], indexes: Sequence[int]
) -> list[dict[str, Any]]:
    """Each decision about a gold, under the index that its question has in the export."""
    places = {index: at for at, index in enumerate(indexes) if index in decisions and decisions[index].action}
    originals = store.imported_questions(dataset.id, list(places))
    return [
        {
            "index": at,
            "id": question.id,
            "database": question.database,
            "question": question.text,
            "action": decisions[index].action,
            "original_golds": question.golds,
            "golds": decisions[index].golds,
            "note": decisions[index].note or None,
            "made": decisions[index].made.isoformat(timespec="seconds"),
        }
        for (index, at), question in zip(places.items(), originals, strict=True)
    ]
