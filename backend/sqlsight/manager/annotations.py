"""A user's own verdict, tags and note on a result. They never change a computed verdict."""

from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict

from pymongo import ReturnDocument

from sqlsight.manager.mongodb.connection import Document
from sqlsight.manager.store import Store
from sqlsight.manager.store.entries import DatasetEntry, RunEntry
from sqlsight.manager.store.question_keys import digest
from sqlsight.records import Question, Result, UserVerdict

_QUOTED_LENGTH = 2000


class Outdated(NamedTuple):
    """A verdict that was given for another prediction or gold than today's."""

    verdict: UserVerdict
    prediction: str
    gold: str


@dataclass(frozen=True, slots=True)
class Annotation:
    verdict: UserVerdict | None = None
    tags: tuple[str, ...] = ()
    note: str = ""
    outdated: Outdated | None = None

    def record(self) -> dict[str, Any]:
        """What a stored result's record has beside the computed fields."""
        return {
            "user_verdict": self.verdict,
            "user_outdated_verdict": self.outdated and self.outdated.verdict,
            "user_tags": list(self.tags) or None,
            "user_note": self.note or None,
        }


class Change(TypedDict, total=False):
    verdict: UserVerdict | None
    tags: list[str]
    note: str


def read_annotations(store: Store, dataset: DatasetEntry, run: RunEntry) -> dict[int, Annotation]:
    """By question index. Those whose question the run no longer answers stay stored, and are left out."""
    stored = {it["question"]: it for it in store.mongo.annotations.find({"owner": run.lineage})}
    keys = store.question_keys(dataset.id) if stored else []
    indexes = [index for index, key in enumerate(keys) if key in stored]
    rows = zip(store.questions(dataset, indexes), store.results(dataset, run, indexes), strict=True)
    return {
        result.index: _decode(stored[keys[result.index]], question, result)
        for question, result in rows
        if result
    }


def annotate(store: Store, dataset: DatasetEntry, run: RunEntry, index: int, change: Change) -> Annotation:
    """What the change leaves out stays as it is, so that editing a note renews no outdated verdict."""
    question, result = store.answered(dataset, run, index)
    fields: Document = {**change}
    if "verdict" in change:
        fields["judged"] = change["verdict"] and {
            "digest": _judged(question, result),
            "prediction": _quoted(result.prediction),
            "gold": _quoted(question.golds[0]),
        }
    empty: Document = {"verdict": None, "tags": [], "note": ""}
    wanted = {"owner": run.lineage, "question": store.question_keys(dataset.id)[index]}
    document = store.mongo.annotations.find_one_and_update(
        wanted,
        {"$set": fields, "$setOnInsert": {name: it for name, it in empty.items() if name not in fields}},
        upsert=True,
        return_document=ReturnDocument.AFTER,
    )
    assert document is not None
    store.mongo.annotations.delete_one(wanted | empty)
    return _decode(document, question, result)


def count_annotations(store: Store, run: RunEntry) -> int:
    return store.mongo.annotations.count_documents({"owner": run.lineage})


def _decode(document: Document, question: Question, result: Result) -> Annotation:
    verdict, judged, outdated = document["verdict"], document.get("judged"), None
    if judged and judged["digest"] != _judged(question, result):
        verdict, outdated = None, Outdated(document["verdict"], judged["prediction"], judged["gold"])
    return Annotation(verdict, tuple(document["tags"]), document["note"], outdated)


def _judged(question: Question, result: Result) -> str:
    return digest([result.prediction.strip(), *(gold.strip() for gold in question.golds)])


def _quoted(text: str) -> str:
    cut = text if len(text) <= _QUOTED_LENGTH else text[: _QUOTED_LENGTH - 1] + "…"
    return cut.encode(errors="replace").decode()
