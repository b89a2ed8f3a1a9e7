"""A reviewer's decisions, one per question. Each is stored at once; the scores follow later."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache

from pymongo.errors import DuplicateKeyError

from sqlsight.manager.mongodb.connection import Document
from sqlsight.manager.store import Store
from sqlsight.manager.store.changes import Changes, GoldChange, differing
from sqlsight.manager.store.entries import DatasetEntry
from sqlsight.manager.store.pages import to_json
from sqlsight.manager.store.question_keys import gold_keys
from sqlsight.records import GoldAction, Question


@dataclass(frozen=True, slots=True)
class Decision:
    made: datetime
    action: GoldAction | None = None
    """None where only passes were confirmed."""
    golds: tuple[str, ...] = ()
    confirmed_runs: tuple[str, ...] | None = None
    """The ids of the runs whose doubtful passes were confirmed. None unless it was about such passes."""
    note: str = ""

    @property
    def change(self) -> GoldChange | None:
        return None if self.action in (None, "keep") else GoldChange(self.action, self.golds)


def read_decisions(store: Store, dataset: DatasetEntry) -> dict[int, Decision]:
    """By index, the latest first. One about a gold that the dataset no longer has stays stored, unseen."""
    stored = list(store.mongo.decisions.find({"owner": dataset.lineage}, sort=[("made", -1)]))
    indexes = _places(store, dataset.id, dataset.questions)[1] if stored else {}
    return {indexes[it["question"]]: _decode(it) for it in stored if it["question"] in indexes}


def decided_changes(decisions: Mapping[int, Decision]) -> Changes:
    return {index: change for index in sorted(decisions) if (change := decisions[index].change)}


def pending(store: Store, dataset: DatasetEntry, decisions: Mapping[int, Decision]) -> list[int]:
    """The questions on which the runs have yet to be re-scored."""
    return differing(store.changes(dataset), decided_changes(decisions))


def with_action(decision: Decision, original: Question, action: GoldAction, gold: str = "") -> Decision:
    """An alternative is added to the golds as they stand, which may be a correction."""
    golds = original.golds
    if action == "correct":
        golds = (gold,)
    elif action == "accept":
        golds = tuple(dict.fromkeys([*filter(None, decision.golds or golds), gold]))
        action = "correct" if decision.action == "correct" else action
    if action != "exclude" and golds == original.golds and not original.excluded:
        action = "keep"
    return replace(decision, action=action, golds=golds)


def revise_decision(
    store: Store, dataset: DatasetEntry, index: int, revise: Callable[[Decision], Decision]
) -> None:
    """Stores what `revise` makes of it, or of a blank one, asking again if another reviewer came between."""
    wanted = _wanted(store, dataset, index)
    while True:
        stored = store.mongo.decisions.find_one(wanted)
        document = wanted | _encode(revise(_decode(stored) if stored else Decision(datetime.now(UTC))))
        if stored is None:
            with suppress(DuplicateKeyError):
                store.mongo.decisions.insert_one(document)
                return
        elif store.mongo.decisions.replace_one(stored, document).matched_count:
            return


def restore_question(store: Store, dataset: DatasetEntry, index: int) -> None:
    store.mongo.decisions.delete_one(_wanted(store, dataset, index))


def restore_all(store: Store, dataset: DatasetEntry) -> None:
    store.mongo.decisions.delete_many({"owner": dataset.lineage})


def count_decisions(store: Store, dataset: DatasetEntry) -> int:
    return store.mongo.decisions.count_documents({"owner": dataset.lineage})


def _wanted(store: Store, dataset: DatasetEntry, index: int) -> Document:
    dataset.check_indexes([index])
    return {"owner": dataset.lineage, "question": _places(store, dataset.id, dataset.questions)[0][index]}


@lru_cache(16)
def _places(store: Store, dataset_id: str, questions: int) -> tuple[list[str], dict[str, int]]:
    """Each question's key, and each key's question."""
    keys = gold_keys(store.imported_questions(dataset_id, range(questions)))
    return keys, {key: index for index, key in enumerate(keys)}


def _encode(decision: Decision) -> Document:
    return {
        "made": datetime.now(UTC),
        "action": decision.action,
        "golds": to_json(decision.golds),
        "confirmed_runs": decision.confirmed_runs,
        "note": decision.note,
    }


def _decode(document: Document) -> Decision:
    confirmed = document["confirmed_runs"]
    return Decision(
        made=document["made"],
        action=document["action"],
        golds=tuple(json.loads(document["golds"])),
        confirmed_runs=None if confirmed is None else tuple(confirmed),
        note=document["note"],
    )
