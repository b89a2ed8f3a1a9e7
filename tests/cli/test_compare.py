import json
import subprocess
import sys

import pytest

import sqlsight
from sqlsight.sample import write_table_sample
from tests.store_fixtures import write_lines

GOLDS = [f"SELECT {number}" for number in range(20)]


@pytest.fixture
def run(tmp_path, shop):
    questions = [{"id": at, "question": f"What is {at}?", "gold": gold} for at, gold in enumerate(GOLDS)]
    write_lines(tmp_path / "questions.jsonl", map(json.dumps, questions))
    write_lines(tmp_path / "broken.jsonl", (json.dumps(it | {"gold": "SELECT no"}) for it in questions))
    write_lines(tmp_path / "own.jsonl", (json.dumps(it | {"prediction": "SELECT -1"}) for it in questions))
    for name, wrong in {"good": 0, "close": 2, "bad": 8}.items():
        write_lines(tmp_path / f"{name}.txt", ["SELECT -1"] * wrong + GOLDS[wrong:])
    write_lines(tmp_path / "few.jsonl", (json.dumps({"id": at, "prediction": GOLDS[at]}) for at in (3, 4)))

    def start(line):
        command = [sys.executable, "-m", "sqlsight", *line.split(), "--databases", shop]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return start


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("evaluate questions.jsonl close.txt --fail-under 90%", 0, "Passed: --fail-under 90%"),
        ("evaluate questions.jsonl good.txt close.txt --fail-under 90.01", 1, "close has 18 of 20 right"),
        ("evaluate questions.jsonl few.jsonl --subset --fail-under 50", 1, "only 2 of 20"),
        ("evaluate broken.jsonl good.txt --fail-under 0", 1, "could be scored"),
        ("evaluate questions.jsonl bad.txt --fail-under 0.9", 2, "Write 90 or 0.9%"),
        ("evaluate questions.jsonl bad.txt --fail-under nan", 2, "from 0 to 100"),
        ("compare questions.jsonl good.txt bad.txt", 0, ""),
        ("compare questions.jsonl good.txt close.txt --fail-on-regression", 0, "Passed: --fail-on-r"),
        ("compare questions.jsonl bad.txt good.txt --fail-on-regression --fail-under 100", 0, ""),
        (
            "compare own.jsonl good.txt new=bad.txt --fail-on-regression",
            1,
            "new is significantly worse than good",
        ),
        ("compare questions.jsonl good.txt few.jsonl --subset --fail-on-regression", 1, "only 2 of 20"),
        ("compare broken.jsonl good.txt bad.txt --fail-on-regression", 1, "only 0 of 20"),
        ("report questions.jsonl bad.txt --output report.pdf", 2, ".html"),
    ],
)
def test_exit_statuses(run, line, status, words):
    done = run(line)
    assert done.returncode == status, done.stderr
    assert words in done.stderr
    assert ("Failed: " in done.stderr) == (status == 1)
    assert ("Passed: " in done.stderr) == (status == 0 and "--fail" in line)
    assert "Traceback" not in done.stderr


def test_a_failed_gate_still_prints_and_writes_everything(run, tmp_path):
    done = run("compare questions.jsonl good.txt bad.txt --fail-on-regression --output both.jsonl")
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert done.returncode == 1
    assert "candidate: bad 12 60.0% (38.7-78.1)" in lines
    assert "change, in points -8 -40.0 (-60.1 to -12.6)" in lines
    assert len((tmp_path / "both.jsonl").read_text().splitlines()) == 40

    assert run("report questions.jsonl good.txt bad.txt --output r.html --fail-under 61").returncode == 1
    assert "bad is significantly worse than good." in (tmp_path / "r.html").read_text()


def test_the_runs_are_set_side_by_side_for_each_category(run, tmp_path):
    questions = ({"id": at, "gold": gold, "Category": "a" * (at < 4)} for at, gold in enumerate(GOLDS))
    write_lines(tmp_path / "kinds.jsonl", map(json.dumps, questions))
    rows = [line.split() for line in run("compare kinds.jsonl bad.txt close.txt").stdout.splitlines()]
    assert ["a", "4", "0.0%", "50.0%", "+50.0"] in rows
    assert ["(none)", "16", "75.0%", "100.0%", "+25.0"] in rows
    shared = run("compare kinds.jsonl bad.txt few.jsonl --subset").stdout
    assert ["a", "1", "0.0%", "100.0%", "+100.0"] in [line.split() for line in shared.splitlines()]


def test_python_compares_table_qa_runs_too(tmp_path):
    sample = write_table_sample(tmp_path)
    results = sqlsight.evaluate(sample.dataset, sample.predictions)
    first, second = results.summaries
    comparison = results.compare()
    assert comparison.candidate_accuracy == results.summaries[second].overall.execution
    assert comparison.fixed == results.compare(second, first).broken > 0
    assert "Wrong answer" in [move.title for move in comparison.mistakes]
    with pytest.raises(sqlsight.InputError, match=f"among the runs: {first}, {second}"):
        results.compare(first, "absent")


def test_the_broken_questions_are_explained_and_written(run, tmp_path):
    done = run("compare questions.jsonl close.txt bad.txt --broken broken.csv")
    assert "where bad breaks a question, each with an example:\n      6  " in done.stdout
    assert "Wrote 12 results to broken.csv" in done.stderr

    done = run("compare questions.jsonl bad.txt good.txt --broken none.xlsx")
    assert "breaks a question" not in done.stdout
    assert "Wrote 0 results" in done.stderr
