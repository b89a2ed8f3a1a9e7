import json
import sys

import pandas as pd
import pytest

import sqlsight
from sqlsight.library import watching

QUESTIONS = [
    {"id": "a", "question": "How many orders?", "gold": "SELECT count(*) FROM orders"},
    {"id": "b", "question": "Which cities?", "gold": "SELECT city FROM customers WHERE id IN (1, 3)"},
    {"id": "c", "question": "A broken gold", "gold": "SELECT nope"},
]


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def dataset(tmp_path):
    return write_lines(tmp_path / "questions.jsonl", QUESTIONS)


def test_predictions_in_memory_become_a_frame(dataset, shop):
    results = sqlsight.evaluate(dataset, {"mine": ["SELECT 10", "SELECT 'Oslo'", "SELECT 1"]}, databases=shop)
    frame = results.to_pandas()
    assert frame[~frame.correct].id.tolist() == ["b"]
    assert frame.status.tolist() == ["ok", "ok", "gold_error"]
    assert frame.metrics[1]["cell_recall"] == 0.5
    assert results.summaries["mine"].overall.execution == (1, 2)
    assert repr(results) == "<Results mine: 50.0% of 2, 1 not scored (standard rules)>"


def test_a_frame_of_questions_scores_as_its_file_does(dataset, shop):
    mine = ["SELECT 10", "SELECT 'Oslo'", "SELECT 1"]
    expected = list(sqlsight.evaluate(dataset, {"mine": mine}, databases=shop))
    frame = pd.DataFrame(QUESTIONS).set_index("id")
    assert list(sqlsight.evaluate(frame, {"mine": mine}, databases=shop)) == expected
    together = sqlsight.evaluate(frame.assign(prediction=mine), databases=shop)
    assert [it["correct"] for it in together] == [True, False, None]
    assert list(together.summaries) == ["prediction"]


def test_a_shuffled_frame_pairs_with_what_pandas_saves_of_it(shop, tmp_path):
    frame = pd.DataFrame({"gold": [f"SELECT {n}" for n in range(9)]}).iloc[[7, 2, 5]]
    frame.gold.sort_index().to_json(tmp_path / "mine.json")
    assert [it["correct"] for it in sqlsight.evaluate(frame, tmp_path / "mine.json", databases=shop)] == [
        True
    ] * 3
    with pytest.raises(sqlsight.InputError, match="Name one with `databases`"):
        sqlsight.evaluate(frame.assign(database="shop"), tmp_path / "mine.json")


def test_a_frame_may_hold_answers_of_several_types():
    answers = [True, 4.5, ["Cork"]]
    frame = pd.DataFrame(
        {"question": [*"abc"], "answer": answers, "type": ["boolean", "number", "list[category]"]}
    )
    assert [it["correct"] for it in sqlsight.evaluate(frame, {"mine": answers})] == [True] * 3


def test_a_dataset_alone_is_nothing_to_score(dataset, shop):
    with pytest.raises(sqlsight.InputError, match="prediction files"):
        sqlsight.evaluate(dataset, databases=shop)


@pytest.mark.parametrize("extension", ["jsonl", "csv", "xlsx"])
def test_tables_as_answers_are_scored_and_survive_an_export(dataset, shop, tmp_path, extension):
    answers = [
        {"id": "b", "rows": [["Zürich"], ["Oslo"]]},
        {"id": "a", "rows": "ten"},
        {"id": "c", "rows": []},
    ]
    results = sqlsight.evaluate(dataset, write_lines(tmp_path / "tapas.jsonl", answers), databases=shop)
    assert [(it["correct"], it["status"]) for it in results] == [
        (False, "format_error"),
        (True, "ok"),
        (None, "gold_error"),
    ]
    export = tmp_path / f"export.{extension}"
    results.write(export)
    assert list(sqlsight.evaluate(export, databases=shop)) == list(results)
    assert list(sqlsight.evaluate(dataset, export, databases=shop)) == list(results)


def test_what_a_candidate_breaks_and_how_a_notebook_shows_it(dataset, shop):
    golds = [it["gold"] for it in QUESTIONS]
    results = sqlsight.evaluate(dataset, {"old": golds, "<new>": ["SELECT -1", *golds[1:]]}, databases=shop)
    assert [(it["run"], it["id"]) for it in results.broken()] == [("old", "a"), ("<new>", "a")]
    assert "-50.0 points: 0 fixed, 1 broken" in repr(results.compare())
    assert "&amp;lt;new&amp;gt; against old" in results._repr_html_()

    assert "Only the questions that old gets right" in results.broken()._repr_html_()

    nothing = results.broken("<new>", "old")
    assert nothing.to_pandas().empty
    assert "no scored question in common" in nothing._repr_html_()


def test_a_frame_becomes_a_checklist_and_an_outcome_a_run(tmp_path):
    frame = pd.DataFrame({"city": ["Oslo", "Bern", "Rome"], "price": [1.234, 2.345, None]}).set_index("city")
    checklist = sqlsight.generate({"sales": frame}, categories="select_all")
    rows = "VALUES ('Oslo', 1.234), ('Bern', 2.345), ('Rome', NULL)"
    outcome = sqlsight.predict(checklist, lambda prompt: f"SELECT * FROM ({rows})", tmp_path / "mine.jsonl")
    assert repr(sqlsight.evaluate(checklist, outcome).summaries["mine"]).startswith(
        "<Summary of mine: 100.0%"
    )


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: sqlsight.generate(pd.DataFrame({"a": [1]})), "a name for its table"),
        (lambda: sqlsight.generate({"../a": pd.DataFrame({"a": [1]})}), "cannot be the name"),
        (lambda: sqlsight.generate({"t": pd.DataFrame({"a": [1, "b"]})}), "column a"),
        (lambda: sqlsight.evaluate(QUESTIONS, "mine.sql"), "a DataFrame of questions"),
        (lambda: sqlsight.evaluate(pd.DataFrame({"a": [1]}), "mine.sql"), "^The DataFrame "),
        (
            lambda: sqlsight.evaluate(pd.DataFrame(QUESTIONS)[::-1], {"mine": pd.Series([*"abc"])}),
            "index in another order",
        ),
        (lambda: sqlsight.evaluate("dev.json", "a.sql", databases={"t": pd.DataFrame()}), "one path"),
        (lambda: sqlsight.evaluate("dev.json", ["SELECT 1"]), "need a run name"),
        (lambda: sqlsight.evaluate("dev.json", ["-- one\n(SELECT 1)"]), "need a run name"),
        (lambda: sqlsight.evaluate("dev.json", pd.Series(["3"])), "need a run name"),
    ],
)
def test_a_mix_up_is_named(call, words):
    with pytest.raises(sqlsight.InputError, match=words):
        call()


def test_progress_shows_at_a_prompt_alone_and_is_wiped(dataset, shop, monkeypatch, capsys):
    def printed(**options):
        sqlsight.evaluate(dataset, {"mine": ["SELECT 1"] * 3}, databases=shop, **options)
        return capsys.readouterr().out

    monkeypatch.setattr(watching, "_INTERVAL", 0)
    monkeypatch.delattr(sys, "ps1", raising=False)
    assert printed() == ""
    monkeypatch.setattr(sys, "ps1", ">>> ", raising=False)
    assert "\rScoring: " in (shown := printed())
    assert shown.endswith(" \r")
    assert printed(progress=lambda *_: None) == ""
