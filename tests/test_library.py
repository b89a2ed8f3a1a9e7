import json

import pytest

import sqlsight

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
    assert repr(results) == "<Results mine: 50.0% of 2 (standard rules)>"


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

    nothing = results.broken("<new>", "old")
    assert nothing.to_pandas().empty
    assert "no scored question in common" in nothing._repr_html_()
