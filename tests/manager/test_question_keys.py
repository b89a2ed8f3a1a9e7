from dataclasses import replace

import pytest

from sqlsight.manager.annotations import annotate, read_annotations
from sqlsight.manager.importing import ImportOptions, import_runs
from sqlsight.manager.review.decisions import read_decisions, revise_decision
from sqlsight.manager.store import open_store
from sqlsight.manager.store.layout import FORMAT
from sqlsight.manager.store.question_keys import gold_keys, question_keys
from sqlsight.records import Dataset, Question, Run

DOGS, CATS = ["Show the dogs.", "How many are there?"], ["Show the cats.", "How many are there?"]


@pytest.fixture
def talk(store, bring_in):
    """Imports these dialogues in place of the earlier ones."""

    def run(*dialogues):
        questions = tuple(
            Question(text, ("SELECT 1",), "pets", dialogue=dialogue, turn=turn)
            for dialogue, texts in enumerate(dialogues)
            for turn, text in enumerate(texts)
        )
        answers = Run("run", dict.fromkeys(range(len(questions)), "SELECT 1"))
        return import_runs(store, Dataset(questions, {}), [answers], ImportOptions("talk", True)).entry

    return run


def mark(store, entry, index):
    annotate(store, entry, entry.runs[0], index, {"note": "about cats"})
    revise_decision(store, entry, index, lambda it: replace(it, action="keep"))


def marked(store, entry):
    return list(read_annotations(store, entry, entry.runs[0])), list(read_decisions(store, entry))


def test_work_on_a_turn_stays_with_its_dialogue(store, talk):
    mark(store, talk(DOGS, CATS), 3)
    assert marked(store, talk(CATS, DOGS)) == ([1], [1])
    assert marked(store, talk(DOGS, DOGS)) == ([], [])
    assert marked(store, talk(CATS)) == ([1], [1])


def test_work_stored_under_a_turns_text_alone_is_kept(store, talk):
    entry = talk(DOGS, CATS)
    mark(store, entry, 3)
    alone = [replace(it, dialogue=None) for it in store.questions(entry)]
    store.mongo.annotations.update_one({}, {"$set": {"question": question_keys(alone)[3]}})
    store.mongo.decisions.update_one({}, {"$set": {"question": gold_keys(alone)[3]}})
    for _ in range(2):
        store.mongo.settings.update_one(FORMAT, {"$set": {"steps": []}})
        with open_store() as upgraded:
            assert marked(upgraded, entry) == ([3], [3])
