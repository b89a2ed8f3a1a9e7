"""Chooses among a run's stored results."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlsight.errors import InputError
from sqlsight.manager.annotations import Annotation, read_annotations
from sqlsight.manager.review.suspicions import suspicions_of
from sqlsight.manager.store import Store
from sqlsight.manager.store.entries import DatasetEntry, RunEntry
from sqlsight.records import Flag, Hardness, Rules, Status, UserVerdict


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


def select(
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
