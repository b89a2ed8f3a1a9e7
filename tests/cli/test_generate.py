import json
import subprocess
import sys

import pytest

SALES = "day;shop;amount\n01/02/2024;Nord\x1b[31m;1.250,50\n03/04/2024;Süd;20,00\n05/04/2024;Süd;7,25\n"


@pytest.fixture
def sqlsight(tmp_path):
    (tmp_path / "sales.csv").write_text(SALES, encoding="utf-8")

    def run(line):
        command = [sys.executable, "-m", "sqlsight", *line.split()]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_inspect_shows_what_was_inferred_and_writes_nothing(sqlsight, tmp_path):
    done = sqlsight("generate sales.csv --inspect")
    assert done.returncode == 0
    assert "amount  number      3 distinct: 7.25 | 20.0 | 1250.5" in done.stdout
    assert "\x1b" not in done.stdout
    assert "Choose with --dates day-first or --dates month-first" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["sales.csv"]


def test_a_checklist_is_written_and_can_be_evaluated(sqlsight, tmp_path):
    line = (
        "generate sales.csv --output out --dates day-first --kind shop=text --categories dates,join --size 6"
    )
    done = sqlsight(line)
    assert "join       0  it needs two tables that a key links" in done.stdout
    assert "Wrote 6 tests" in done.stderr
    tests = [json.loads(it) for it in (tmp_path / "out" / "questions.jsonl").read_text().splitlines()]
    assert {(it["category"], it["table"], it["database"]) for it in tests} == {("dates", "sales", "sales")}
    (tmp_path / "gold.sql").write_text("\n".join(it["gold"] for it in tests))
    assert "100.0%" in sqlsight("evaluate out/questions.jsonl gold.sql").stdout
    assert "--replace" in sqlsight(line).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("sales.csv", "Give --output DIR"),
        ("absent.csv --output out", "absent.csv does not exist"),
        ("sales.csv --output sales.csv", "is a file"),
        ("sales.csv --output out --categories joins", "No category is called 'joins'"),
        ("sales.csv --output out --kind shop", "--kind takes NAME=VALUE"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(sqlsight, tmp_path, arguments, message):
    done = sqlsight(f"generate {arguments}")
    assert done.returncode == 2
    assert message in done.stderr
    assert not (tmp_path / "out").exists()
