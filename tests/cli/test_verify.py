import json
import subprocess
import sys

import pytest

import sqlsight
from sqlsight.sample import write_table_sample
from tests.store_fixtures import write_lines

GOLDS = [f"SELECT id FROM products WHERE stock > {number}" for number in range(11, 21)]


@pytest.fixture
def run(tmp_path, shop):
    write_lines(tmp_path / "questions.jsonl", (json.dumps({"gold": gold}) for gold in GOLDS))
    write_lines(tmp_path / "good.txt", GOLDS)
    lucky = [gold.replace(">", ">=") for gold in GOLDS[:8]]
    write_lines(tmp_path / "lucky.txt", [*lucky, f"{GOLDS[8]} + 0 * random()", GOLDS[9]])

    def start(line):
        command = [sys.executable, "-m", "sqlsight", *line.split(), "--databases", shop]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return start


def test_the_summary_and_its_gate_count_lucky_passes_as_wrong(run):
    done = run("evaluate questions.jsonl lucky.txt --verify --fail-under 50")
    assert "all 10 100.0% (72.2-100.0) 20.0% ( 5.7-51.0)" in " ".join(done.stdout.split())
    assert "8 of 9. Could not be tried, and still counted: 1." in done.stdout
    assert "is no proof" in done.stdout
    assert (done.returncode, "lucky (verified) has 2 of 10 right" in done.stderr) == (1, True)


def test_a_regression_may_lie_in_luck_alone(run):
    done = run("compare questions.jsonl good.txt lucky.txt --verify --fail-on-regression")
    assert "get the same questions right" in done.stdout
    assert "verified accuracy (95% interval)" in done.stdout
    assert done.returncode == 1
    assert "once lucky passes count as wrong, lucky is significantly worse" in done.stderr


def test_typed_answers_cannot_be_verified(tmp_path):
    sample = write_table_sample(tmp_path)
    with pytest.raises(sqlsight.InputError, match="typed answers"):
        sqlsight.evaluate(sample.dataset, sample.predictions, verify=True)
