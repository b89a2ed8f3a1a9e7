"""A dialogue's turn was known by its own text alone, and is now known with the turns before it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from sqlsight.manager.store.question_keys import gold_keys, question_keys

if TYPE_CHECKING:
    from sqlsight.manager.store import Store


def rekey_turns(store: "Store") -> None:
    """No turn's new key is an old one, so what has been changed is not found again."""
    for dataset in store.catalogue.datasets():
        for collection, owners, keys in (
            (store.mongo.annotations, [run.lineage for run in dataset.runs], question_keys),
            (store.mongo.decisions, [dataset.lineage], gold_keys),
        ):
            if stored := list(collection.find({"owner": {"$in": owners}}, ["question"])):
                questions = list(store.imported_questions(dataset.id, range(dataset.questions)))
                rows = zip(
                    questions,
                    keys(replace(it, dialogue=None) for it in questions),
                    keys(questions),
                    strict=True,
                )
                renamed = {old: new for question, old, new in rows if question.dialogue is not None}
                for it in stored:
                    if key := renamed.get(it["question"]):
                        collection.update_one({"_id": it["_id"]}, {"$set": {"question": key}})
