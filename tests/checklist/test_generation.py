import gc
import os
import re
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing

import pytest

import sqlsight
from sqlsight import InputError, checklist
from sqlsight.checklist import CATEGORIES, ChecklistOptions, Corrections, draw
from tests.scoring_fixtures import make_database


def counts(made):
    return Counter(question.columns["category"] for question in made.questions)


def assert_scores_in_full(made):
    results = sqlsight.evaluate(made, {"gold": [it.golds[0] for it in made.questions]}, diagnose=False)
    assert [it for it in results if not it["correct"] or it["flags"]] == []


def ask(made, sql):
    (database,) = made.databases.values()
    with closing(sqlite3.connect(database.path)) as connection:
        return connection.execute(sql).fetchall()


def test_every_category_gives_sound_tests(library, assert_sound):
    made = sqlsight.generate(library, size=700)
    assert list(counts(made)) == list(CATEGORIES)
    assert made.gaps == {}
    assert len({it.text for it in made.questions}) == len({it.golds for it in made.questions}) == 700
    assert_sound(made)


def test_categories_are_balanced(library):
    assert set(counts(sqlsight.generate(library, size=3 * len(CATEGORIES))).values()) == {3}
    assert counts(sqlsight.generate(library, size=9, categories=["join", "nulls"])) == {"nulls": 5, "join": 4}


def test_where_covers_every_operator(library):
    made = sqlsight.generate(library, size=30, categories=["where_number"])
    assert {it.golds[0].split()[-2] for it in made.questions} == {"=", "!=", "<", ">", "<=", ">="}


def test_a_question_says_what_happens_to_missing_values(library):
    made = sqlsight.generate(library, size=900)
    for question in made.questions:
        if '"town" IS NOT NULL' in question.golds[0]:
            assert "missing" in question.text
        if '"town" !=' in question.golds[0]:
            assert re.search("is known and is not|either missing or", question.text)


def test_a_seed_gives_the_same_tests_in_every_process(library):
    script = "import sqlsight, sys; print(sqlsight.generate(sys.argv[1], seed=3, budget=300).questions)"
    environment = {**os.environ, "PYTHONHASHSEED": "12345"}
    printed = subprocess.check_output([sys.executable, "-c", script, library], env=environment, text=True)
    assert printed.strip() == str(sqlsight.generate(library, seed=3, budget=300).questions)
    assert sqlsight.generate(library, seed=3).questions != sqlsight.generate(library, seed=4).questions


def test_a_category_without_tests_has_a_reason(library):
    made = sqlsight.generate(library / "books.csv")
    assert set(made.gaps) == set(CATEGORIES) - set(counts(made))
    assert made.gaps["dates"] == "it needs a date column with several values"
    assert made.gaps["join"] == "it needs two tables that a key links"
    assert sqlsight.generate(library, size=1).gaps["join"] == "a size of 1 leaves no room"
    with pytest.raises(InputError, match=r"No test can be made\. dates: it needs a date column"):
        sqlsight.generate(library / "books.csv", categories=["dates"])


def test_no_result_passes_the_limit(library, monkeypatch):
    monkeypatch.setattr(draw, "MAX_RESULT_CELLS", 50)
    made = sqlsight.generate(library)
    assert "a budget would help" in made.gaps["select_all"]
    assert max(sum(map(len, ask(made, it.golds[0]))) for it in made.questions) <= 50


def test_an_sqlite_file_is_used_as_it_is(tmp_path, assert_sound):
    path = make_database(
        tmp_path / "cars.sqlite",
        """PRAGMA journal_mode = WAL;
           CREATE TABLE "a`b" (id INTEGER PRIMARY KEY, power TEXT, maker TEXT);
           INSERT INTO "a`b" VALUES (1, '9', 'O''Neil'), (2, '100', 'x:y'), (3, '20', NULL), (4, '35', 'x:y');
           CREATE TABLE empty (a);""",
    )
    before = path.read_bytes()
    made = sqlsight.generate(path)
    assert made.databases["cars"].path == path
    assert_sound(made)
    assert not [
        it for it in made.questions if re.search(r'"power" ([<>]|ASC|DESC)|[GMNX]\("power', it.golds[0])
    ]
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


@pytest.mark.parametrize("budget", [40, 150, 500])
def test_a_budget_is_filled_and_keeps_joins_whole(library, assert_sound, budget):
    made = sqlsight.generate(library, budget=budget)
    cells = sum(len(row) for table in made.tables for row in ask(made, f"SELECT * FROM {table.name}"))
    assert budget - 10 < cells <= budget
    assert ask(made, "PRAGMA foreign_key_check") == []
    assert ask(made, "SELECT count(*) > count(DISTINCT reader_id) FROM loans") == [(1,)]
    assert counts(made)["join"]
    assert_sound(made)


def test_a_budget_too_small_for_the_tables_is_refused(library):
    with pytest.raises(InputError, match="leaves no row for library"):
        sqlsight.generate(library, budget=5)


def test_the_database_lives_as_long_as_the_dataset(library):
    made = sqlsight.generate(library, size=30)
    path = made.databases["library"].path
    gc.collect()
    assert_scores_in_full(made)
    assert path.exists()
    del made
    gc.collect()
    assert not path.parent.exists()


def test_python_warns_of_a_column_in_doubt(tmp_path):
    (tmp_path / "t.csv").write_text("day,n\n01/02/2024,1\n03/04/2024,2\n")
    with pytest.warns(UserWarning, match=r"t\.day: kept as text"):
        sqlsight.generate(tmp_path / "t.csv")
    assert counts(sqlsight.generate(tmp_path / "t.csv", dates="day-first"))["dates"]


@pytest.mark.parametrize("stage", ["Reading", "Inspecting", "Generating", "Storing"])
def test_progress_can_cancel_and_nothing_is_left(library, tmp_path, stage):
    def cancel(now, done, total):
        if now.startswith(stage):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        checklist.generate([library], ChecklistOptions(corrections=Corrections()), cancel, within=tmp_path)
    gc.collect()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "source",
    [
        "tables/breast-cancer",
        "tables/fitness-trackers",
        "databench/data/003_Love/all.parquet",
        "spider/database/car_1",
        "spider/database/dog_kennels",
    ],
)
def test_real_tables_score_in_full_against_their_own_gold(benchmark_data, source):
    made = sqlsight.generate(benchmark_data / source, size=100)
    assert len(made.questions) == 100
    assert_scores_in_full(made)
