"""Explore's filters, saved by name with their dataset."""

import json
from dataclasses import dataclass

from sqlsight.errors import InputError
from sqlsight.manager.errors import NotFoundError
from sqlsight.manager.store import Store
from sqlsight.manager.store.catalogue import check_name
from sqlsight.manager.store.entries import DatasetEntry, RunEntry
from sqlsight.manager.store.pages import to_json
from sqlsight.manager.store.sessions import new_id
from sqlsight.records import Rules

MOST_SELECTIONS = 500
FILTER_BYTES = 200_000

Clauses = dict[str, list[str]]


@dataclass(frozen=True, slots=True)
class SavedSelection:
    id: str
    name: str
    filters: Clauses
    run: str | None
    """Today's id of the run that it was made on; None once that is deleted."""
    rules: Rules
    questions_changed: bool


def read_selections(store: Store, dataset: DatasetEntry) -> list[SavedSelection]:
    runs = {run.lineage: run.id for run in dataset.runs}
    saved = (
        SavedSelection(
            id=it["_id"],
            name=it["name"],
            filters=json.loads(it["filters"]),
            run=runs.get(it["run"]),
            rules=it["rules"],
            questions_changed=it["dataset"] != dataset.id,
        )
        for it in store.mongo.selections.find({"owner": dataset.lineage})
    )
    return sorted(saved, key=lambda it: it.name.casefold())


def save_selection(
    store: Store, dataset: DatasetEntry, run: RunEntry, rules: Rules, name: str, filters: Clauses
) -> None:
    """It takes the place of its namesake."""
    check_name(name, "selection")
    if len(encoded := to_json(filters)) > FILTER_BYTES:
        raise InputError(f"These filters take {len(encoded):,} bytes; the limit is {FILTER_BYTES:,}.")
    others = store.mongo.selections.count_documents({"owner": dataset.lineage, "name": {"$ne": name}})
    if others >= MOST_SELECTIONS:
        raise InputError(f"A dataset keeps at most {MOST_SELECTIONS} selections. Delete one first.")
    fields = {"filters": encoded, "dataset": dataset.id, "run": run.lineage, "rules": rules}
    store.mongo.selections.update_one(
        {"owner": dataset.lineage, "name": name},
        {"$set": fields, "$setOnInsert": {"_id": new_id()}},
        upsert=True,
    )


def delete_selection(store: Store, selection_id: str) -> None:
    if not store.mongo.selections.delete_one({"_id": selection_id}).deleted_count:
        raise NotFoundError("There is no such selection. It may have been deleted.")


def count_selections(store: Store, dataset: DatasetEntry) -> int:
    return store.mongo.selections.count_documents({"owner": dataset.lineage})
