import re
import sqlite3
from collections import Counter
from contextlib import closing
from statistics import mean

import pytest

import sqlsight
from sqlsight.features.question_types import QUESTION_TYPES, question_type
from sqlsight.records import HARDNESS_LEVELS
from sqlsight.sample import write_sample
from sqlsight.sample.runs import IllustrativeRun

PARSER, CONFUSER, CHATTY = "placeholder-parser", "schema-confuser", "chatty-rewriter"


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return write_sample(tmp_path_factory.mktemp("sample"))


@pytest.fixture(scope="module")
def runs(sample):
    by_run = {}
    for record in sqlsight.evaluate(sample.dataset, sample.predictions).records():
        by_run.setdefault(record["run"], []).append(record)
    return by_run


def accuracy(records, **wanted):
    return mean(r["correct"] for r in records if all(r[field] == value for field, value in wanted.items()))


def find(records, question):
    return next(record for record in records if record["question"] == question)


def test_questions_are_many_and_distinct_with_some_paraphrases(runs):
    questions = runs[PARSER]
    assert len({q["question"] for q in questions}) == len(questions) >= 220
    assert len(questions) - len({q["gold"] for q in questions}) >= 10
    assert all(q["columns"].keys() == {"topic"} for q in questions)


def test_every_hardness_and_question_type_is_well_represented(runs):
    questions = runs[PARSER]
    levels = Counter(q["hardness"] for q in questions)
    shares = [levels[level] / len(questions) for level in HARDNESS_LEVELS]
    assert shares == pytest.approx([0.22, 0.38, 0.22, 0.18], abs=0.05)
    types = Counter(question_type(q["question"]) for q in questions)
    assert min(types[kind] for kind in QUESTION_TYPES) >= 10


def test_databases_have_keys_that_hold(sample):
    paths = list((sample.dataset.parent / "databases").iterdir())
    assert len(paths) == 4
    for path in paths:
        with closing(sqlite3.connect(path)) as database:
            keys = "SELECT 1 FROM sqlite_master, pragma_foreign_key_list(name) WHERE type = 'table'"
            assert len(database.execute(keys).fetchall()) >= 4
            assert database.execute("PRAGMA foreign_key_check").fetchall() == []


def test_every_gold_returns_a_value(sample, runs):
    for question in runs[PARSER]:
        path = sample.dataset.parent / "databases" / f"{question['database']}.sqlite"
        with closing(sqlite3.connect(path)) as database:
            assert any(database.execute(question["gold"]).fetchone()), question["question"]


def test_only_invented_names_and_syntax_fail_to_run(runs):
    assert {record["status"] for record in runs[PARSER] + runs[CONFUSER]} == {"ok"}
    errors = [record for record in runs[CHATTY] if record["status"] != "ok"]
    causes = {re.search("no such column|no such function|syntax error", r["error"])[0] for r in errors}
    assert len(causes) == 3


@pytest.mark.parametrize(("name", "expected"), [(PARSER, 0.5), (CONFUSER, 0.68), (CHATTY, 0.8)])
def test_runs_differ_in_accuracy_and_fail_more_on_hard_questions(runs, name, expected):
    assert accuracy(runs[name]) == pytest.approx(expected, abs=0.04)
    by_level = [accuracy(runs[name], hardness=level) for level in HARDNESS_LEVELS]
    assert by_level == sorted(by_level, reverse=True)


def test_a_placeholder_and_a_bare_join_pass_exact_match_and_fail_execution(runs):
    record = find(runs[PARSER], "What is the home port of the Sandpiper?")
    assert (record["exact_match"], record["correct"]) == (True, False)
    assert record["diff"]["prediction"] == ["1"]
    assert {"on", "'Sandpiper'"} <= set(record["diff"]["gold"])


def test_the_parser_copies_quoted_values(runs):
    assert accuracy([record for record in runs[PARSER] if '"' in record["question"]]) == 1


def test_a_bare_join_can_pass_by_luck(runs):
    record = find(runs[PARSER], "Which port is home to the most vessels?")
    assert record["correct"]
    assert "on" in record["diff"]["gold"]


@pytest.mark.parametrize(("name", "weakest"), [(CONFUSER, "power_grid"), (CHATTY, "museums")])
def test_mistakes_concentrate_in_one_database(runs, name, weakest):
    others = [record for record in runs[name] if record["database"] != weakest]
    assert accuracy(runs[name], database=weakest) < accuracy(others) - 0.08


def test_the_confuser_stumbles_on_negation(runs):
    assert accuracy([record for record in runs[CONFUSER] if "never" in record["question"]]) < 0.25


def test_the_data_exposes_every_confusion(runs):
    edited = [record for record in runs[CONFUSER] if record["prediction"] != record["gold"]]
    assert [r["question"] for r in edited if r["correct"] and "passed_by_tie" not in r["flags"]] == []


def test_the_chatty_run_is_often_right_in_another_style(runs):
    right = [record for record in runs[CHATTY] if record["correct"]]
    assert sum(not record["exact_match"] for record in right) >= 15
    assert sum("extracted" in record["flags"] for record in right) >= 15
    assert sum("extra_columns" in record["flags"] for record in runs[CHATTY]) >= 5


def test_a_few_limits_cut_a_tie(runs):
    assert 3 <= sum("gold_tie" in record["flags"] for record in runs[CHATTY]) <= 6
    assert "passed_by_tie" in find(runs[CHATTY], "What is the fastest vessel?")["flags"]


def test_notes_say_that_the_runs_are_illustrative(sample, runs):
    assert sample.run_notes.keys() == runs.keys()
    assert "language model" in sample.note
    for note in (sample.note, *sample.run_notes.values()):
        assert "illustrative" in note.lower()
        assert "not a real model's" in note


def test_writing_again_gives_the_same_files(tmp_path):
    def write():
        sample = write_sample(tmp_path)
        with closing(sqlite3.connect(tmp_path / "databases" / "ferries.sqlite")) as database:
            dump = list(database.iterdump())
        return dump, [path.read_bytes() for path in (sample.dataset, *sample.predictions)]

    assert write() == write()


def test_a_replacement_that_finds_nothing_is_refused():
    with pytest.raises(ValueError, match="cannot replace 'boats'"):
        IllustrativeRun("run", "run", "").predict("How many?", "SELECT COUNT(*) FROM ports", {"boats": "x"})
