import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sqlsight.evaluation.batch import Answer, Batch, Method
from sqlsight.evaluation.scoring import score_batch
from sqlsight.records import Database, ScoringOptions

CASES = Path(__file__).parent / "cases"


def make_database(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return path


def sql_cases():
    return [json.loads(line) for line in (CASES / "sql.jsonl").read_text().splitlines()]


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    path = tmp_path_factory.mktemp("shop") / "databases" / "shop.sqlite"
    return make_database(path, (CASES / "shop.sql").read_text())


@pytest.fixture(scope="session")
def score_pair(shop):
    """Scores one prediction in this process, which is quick enough for property tests."""

    def run(gold, prediction, rules="standard", *, database=None, one_per_line=False, kind="sql", **options):
        golds = (gold,) if isinstance(gold, str) else tuple(gold)
        batch = Batch(
            database or Database(shop), {(golds, None): {Answer(prediction, one_per_line, kind): []}}
        )
        return score_batch(batch, Method((rules,), ScoringOptions(**options), diagnose=True))[0]

    return run


@pytest.fixture(scope="session")
def judge(score_pair):
    return lambda *args, **options: next(iter(score_pair(*args, **options).verdicts.values()))


@pytest.fixture(scope="session")
def crashable(tmp_path_factory):
    """The environment of a Python whose SQL can call the functions of crashes.py."""
    folder = tmp_path_factory.mktemp("crashable")
    (folder / "sitecustomize.py").symlink_to(Path(__file__).with_name("crashes.py"))
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))}
