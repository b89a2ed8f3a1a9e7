import json
import os
import subprocess
import sys

import pytest


@pytest.fixture
def evaluate(tmp_path, shop):
    (tmp_path / "questions.csv").write_text(
        "question,gold,category\n"
        "How many orders?,SELECT count(*) FROM orders,count\n"
        "Which cities?,SELECT DISTINCT city FROM customers,\x1b[31mdistinct\n"
    )
    (tmp_path / "mine.txt").write_text("SELECT count(id) FROM orders\nSELECT city FROM customers\n")

    def run(*arguments, python=(), stdout=subprocess.PIPE):
        command = [
            sys.executable,
            *python,
            "-m",
            "sqlsight",
            "evaluate",
            "questions.csv",
            "--databases",
            shop,
        ]
        return subprocess.run(
            [*command, *arguments], cwd=tmp_path, stdout=stdout, stderr=subprocess.PIPE, text=True
        )

    return run


def test_it_prints_a_table_and_writes_records(evaluate, tmp_path):
    done = evaluate("mine.txt", "--output", "results.jsonl")
    assert done.returncode == 0
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert lines[0] == "mine (standard rules)"
    assert "easy 2 50.0% ( 9.5-90.5) 50.0% ( 9.5-90.5)" in lines
    assert "count 1 100.0% (20.7-100.0) 1.00 1.00 1.00 1.00 -" in lines
    assert "1 Missing DISTINCT keeps the duplicates that the gold drops with DISTINCT" in lines
    assert "\x1b" not in done.stdout
    records = [json.loads(line) for line in (tmp_path / "results.jsonl").read_text().splitlines()]
    assert [(it["index"], it["correct"], it["diff"]["gold"]) for it in records] == [
        (0, True, ["*"]),
        (1, False, ["distinct"]),
    ]


@pytest.mark.parametrize(("mark", "status"), [("40", 0), ("60", 1)])
def test_a_closed_pipe_changes_neither_the_file_nor_the_gate(evaluate, tmp_path, mark, status):
    reading, writing = os.pipe()
    os.close(reading)
    done = evaluate("mine.txt", "--output", "out.jsonl", "--fail-under", mark, python=["-u"], stdout=writing)
    os.close(writing)
    assert done.returncode == status
    assert len((tmp_path / "out.jsonl").read_text().splitlines()) == 2


def test_a_letter_that_the_log_cannot_hold_is_spelt_out(evaluate, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert evaluate("caf\xe9=mine.txt").stdout.startswith(r"caf\xe9 (standard rules)")


def test_spiders_summary_needs_no_heavy_library(evaluate):
    done = evaluate("mine.txt", "--rules", "spider", python=["-X", "importtime"])
    assert "select_no_agg" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "sqlsight.evaluation" in imported
    assert imported.isdisjoint({"numpy", "pandas", "pymongo", "flask", "sqlglot"})


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["absent.txt"], "absent.txt does not exist"),
        (["mine.txt", "--output", "results.pdf"], ".jsonl"),
        (["mine.txt", "--output", "questions.csv"], "one of the inputs"),
        (["mine.txt", "--column", "gold"], "ROLE=NAME"),
        (["mine.txt", "--keep-distinct"], "spider rules"),
    ],
)
def test_bad_input_exits_with_2_and_a_message(evaluate, arguments, words):
    done = evaluate(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
    assert "Traceback" not in done.stderr


def test_wrong_answers_are_quoted(tmp_path):
    (tmp_path / "typed.csv").write_text("question,answer,type,dataset\n" + "How many?,3,number,sales\n" * 3)
    (tmp_path / "predictions_lite.txt").write_text("None\n4\nNone\n")
    command = [sys.executable, "-m", "sqlsight", "evaluate", "typed.csv", "predictions_lite.txt"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "Did you mean --lite?" in done.stderr
    assert (
        '      2  Format error  gives None where the gold is 3 ("How many?")\n'
        '      1  Wrong answer  gives 4 where the gold is 3 ("How many?")\n'
    ) in done.stdout
