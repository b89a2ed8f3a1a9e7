from dataclasses import replace

import pytest

from sqlsight.manager.annotations import annotate, read_annotations
from sqlsight.manager.backup import archive
from sqlsight.manager.backup.restoring import restore
from sqlsight.manager.backup.saving import back_up
from sqlsight.manager.importing import ImportOptions, import_runs
from sqlsight.manager.review.decisions import read_decisions, revise_decision
from sqlsight.manager.store import open_store
from sqlsight.manager.store.layout import FORMAT, FORMAT_VERSION
from sqlsight.manager.store.question_keys import gold_keys, question_keys
from sqlsight.progress import silent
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


@pytest.fixture
def format_2(store, talk):
    """It knew a turn by its own text alone."""
    entry = talk(DOGS, CATS)
    mark(store, entry, 3)
    alone = [replace(it, dialogue=None) for it in store.questions(entry)]
    store.mongo.annotations.update_one({}, {"$set": {"question": question_keys(alone)[3]}})
    store.mongo.decisions.update_one({}, {"$set": {"question": gold_keys(alone)[3]}})
    store.mongo.settings.update_one(FORMAT, {"$set": {"version": 2, "steps": []}})
    return entry


def test_a_store_of_format_2_keeps_the_work_on_a_turn(store, format_2):
    for _ in range(2):
        with open_store() as upgraded:
            assert marked(upgraded, format_2) == ([3], [3])
        assert store.mongo.settings.find_one(FORMAT)["version"] == FORMAT_VERSION
        store.mongo.settings.update_one(FORMAT, {"$set": {"steps": []}})


def test_so_does_its_backup(store, format_2, tmp_path, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(archive, "FORMAT_VERSION", 2)
        back_up(store, tmp_path / "backup", silent)
    with archive.open_backup(tmp_path / "backup", silent) as backup:
        restore(store, backup, silent, replace=True)
    assert marked(store, format_2) == ([3], [3])
