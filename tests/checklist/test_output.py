import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import sqlsight
from sqlsight import InputError
from tests.scoring_fixtures import make_database

TABLE = "CREATE TABLE t (a); INSERT INTO t VALUES (1), (2);"


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_what_is_written_is_a_dataset(library, tmp_path):
    made = sqlsight.generate(library, size=30)
    made.write(tmp_path / "new" / "out")
    results = sqlsight.evaluate(tmp_path / "new" / "out", {"gold": [it.golds[0] for it in made.questions]})
    assert results.dataset.questions == made.questions
    assert all(it["correct"] for it in results)


def test_nothing_is_overwritten_unasked_and_nothing_else_is_touched(library, tmp_path):
    sqlsight.generate(library, size=5).write(tmp_path)
    (tmp_path / "databases" / "mine.sqlite").write_text("mine")
    before, again = contents(tmp_path), sqlsight.generate(library, size=7)
    with pytest.raises(InputError, match=r"questions\.jsonl already exists"):
        again.write(tmp_path)
    assert contents(tmp_path) == before
    again.write(tmp_path, replace=True)
    assert contents(tmp_path).keys() == before.keys()
    assert len([*map(json.loads, (tmp_path / "questions.jsonl").read_text().splitlines())]) == 7


def test_a_sample_never_replaces_its_source(tmp_path):
    source = make_database(tmp_path / "databases" / "d.sqlite", TABLE)
    with pytest.raises(InputError, match="is one of the sources"):
        sqlsight.generate(source, budget=1).write(tmp_path, replace=True)


@pytest.mark.parametrize("earlier", [False, True])
def test_a_failure_leaves_things_as_they_were(library, tmp_path, monkeypatch, earlier):
    if earlier:
        sqlsight.generate(library, budget=100).write(tmp_path / "out")
    before, rename = contents(tmp_path), Path.rename

    def fail_last(path, target):
        if path.name == "questions.jsonl" and path.parent.name != "out":
            raise OSError(28, "No space left on device")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", fail_last)
    with pytest.raises(InputError, match="No space left"):
        sqlsight.generate(library).write(tmp_path / "out", replace=True)
    assert contents(tmp_path) == before


def test_rows_still_in_a_write_ahead_log_are_copied(tmp_path):
    with closing(sqlite3.connect(tmp_path / "live.db")) as live:
        live.executescript(f"PRAGMA journal_mode = WAL; {TABLE}")
        sqlsight.generate(tmp_path / "live.db").write(tmp_path / "out")
    with closing(sqlite3.connect(tmp_path / "out" / "databases" / "live.sqlite")) as copy:
        assert copy.execute("SELECT count(*) FROM t").fetchone() == (2,)


def test_an_earlier_output_in_the_source_folder_is_not_a_source(tmp_path):
    (tmp_path / "t.csv").write_text("a,b\nx,1\ny,2\n")
    sqlsight.generate(tmp_path).write(tmp_path / "out")
    assert list(sqlsight.generate(tmp_path).databases) == ["t"]
