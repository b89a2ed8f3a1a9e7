"""Chooses stored results and writes them to a file."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from sqlsight import formats
from sqlsight.errors import InputError
from sqlsight.manager.annotations import Annotation, read_annotations
from sqlsight.manager.catalogue import DatasetEntry, RunEntry
from sqlsight.manager.changes import review_fields
from sqlsight.manager.decisions import Decision, decided_changes, read_decisions
from sqlsight.manager.revising import as_run
from sqlsight.manager.store import Store
from sqlsight.manager.suspicions import suspicions_of
from sqlsight.progress import Progress, silent
from sqlsight.records import (
    Dataset,
    Flag,
    Hardness,
    Question,
    Result,
    Rules,
    Status,
    UserVerdict,
    result_record,
)

ROWS_PER_REPORT = 1000


@dataclass(frozen=True, slots=True)
class Filters:
    """A result must pass all of them, and have any one of the values in each list."""

    failures: bool = False
    disagreements: bool = False
    databases: tuple[str, ...] = ()
    hardness: tuple[Hardness, ...] = ()
    statuses: tuple[Status, ...] = ()
    mistakes: tuple[str, ...] = ()
    """The kinds that a failure's likeliest cause may have."""
    search: str | None = None
    verdicts: tuple[UserVerdict, ...] = ()
    tags: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()
    suspicion: float | None = None
    """The least that the gold may have."""


class Selection(NamedTuple):
    run: RunEntry
    rules: Rules
    indexes: Sequence[int]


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
    selections = [_select(store, dataset, run, rules, filters) for run in runs]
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


def _select(
    store: Store, dataset: DatasetEntry, run: RunEntry, rules: Rules | None, filters: Filters
) -> Selection:
    columns = json.loads(store.run_columns(run, rules)) | json.loads(store.question_columns(dataset))
    known = columns["database"]["labels"]
    if unknown := [name for name in filters.databases if name not in known]:
        raise InputError(f"Dataset {dataset.name} has no database {unknown[0]}. It has: {', '.join(known)}.")
    found = range(dataset.questions) if filters.search is None else store.search(dataset, run, filters.search)
    indexes = [index for index in found if columns["status"]["codes"][index] >= 0]
    if filters.failures:
        indexes = [index for index in indexes if columns["correct"][index] == 0]
    if filters.disagreements:
        indexes = [index for index in indexes if columns["disagrees"][index] == 1]
    chosen = [
        (columns["database"], filters.databases),
        (columns["hardness"], filters.hardness),
        (columns["status"], filters.statuses),
        (columns["causes"]["mistake"], filters.mistakes),
    ]
    for column, labels in chosen:
        if labels:
            codes = {code for code, label in enumerate(column["labels"]) if label in labels}
            indexes = [index for index in indexes if column["codes"][index] in codes]
    if filters.flags:
        bits = sum(1 << bit for bit, name in enumerate(columns["flag_names"]) if name in filters.flags)
        indexes = [index for index in indexes if columns["flags"][index] & bits]
    if filters.suspicion is not None:
        suspicions = suspicions_of(store, dataset, indexes)
        indexes = [index for index in indexes if suspicions[index].score >= filters.suspicion]
    if filters.verdicts or filters.tags:
        own = read_annotations(store, dataset, run)
        indexes = [index for index in indexes if index in own and _passes(own[index], filters)]
    return Selection(run, run.choose_rules(rules), indexes)


def _passes(annotation: Annotation, filters: Filters) -> bool:
    has_verdict = not filters.verdicts or annotation.verdict in filters.verdicts
    return has_verdict and (not filters.tags or any(tag in filters.tags for tag in annotation.tags))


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
    originals = dict(zip(changes, store.imported_questions(dataset.id, list(changes)), strict=True))

    def records() -> Iterator[dict[str, Any]]:
        rows = ((each, *pair) for each in selections for pair in _answered(store, dataset, each))
        for done, (selection, question, result) in enumerate(rows, 1):
            if done % ROWS_PER_REPORT == 0 or done == total:
                progress("Exporting", done, total)
            own = annotations[selection.run.id].get(result.index, Annotation())
            record = result_record(
                selection.run.name, question, result, selection.rules, suspicions[result.index]
            )
            if changes:
                record |= review_fields(originals.get(result.index, question), changes.get(result.index))
            yield record | own.record() if annotated else record

    with store.reading(dataset):
        formats.write_records(records(), path)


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


def _answered(store: Store, dataset: DatasetEntry, selection: Selection) -> Iterator[tuple[Question, Result]]:
    questions = store.questions(dataset, selection.indexes)
    results = store.results(dataset, selection.run, selection.indexes)
    return ((question, result) for question, result in zip(questions, results, strict=True) if result)
