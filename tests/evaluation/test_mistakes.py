from pathlib import Path

import pytest

import sqlsight
from benchmarks.mistakes import agreement_by_database
from sqlsight.mistakes import MISTAKES
from tests.scoring_fixtures import make_database

CARS = """
    CREATE TABLE model_list (model); INSERT INTO model_list VALUES ('a'), ('b');
    CREATE TABLE car_names (makeid, model); INSERT INTO car_names VALUES (1, 'b'), (2, 'c'), (3, 'c');
    CREATE TABLE cars_data (id, cylinders, horsepower, weight, year);
    INSERT INTO cars_data VALUES (1, 4, 90, 2000, 1974), (2, 8, 70, 4000, 1974), (3, 6, 80, 3000, 1980);
"""


@pytest.mark.parametrize(
    ("pattern", "gold", "prediction"),
    [
        (
            "schema_confusion",
            "SELECT model FROM car_names GROUP BY model ORDER BY count(*) desc LIMIT 1",
            "SELECT model FROM model_list GROUP BY model_list.model ORDER BY count(*) desc LIMIT 1",
        ),
        (
            "lexical_comprehension",
            "SELECT min(weight) FROM cars_data WHERE cylinders = 8 and year = 1974",
            "SELECT weight FROM cars_data WHERE cars_data.cylinders between 'terminal' and 'terminal'",
        ),
        (
            "speculative_value",
            "SELECT count(*) FROM cars_data WHERE cylinders > 4;",
            "SELECT count(*) FROM cars_data WHERE cylinders > 1;",
        ),
        (
            "sql_irregularity",
            "SELECT t1.model FROM car_names as t1 JOIN cars_data as t2 ON t1.makeid = t2.id"
            " ORDER BY t2.horsepower asc LIMIT 1",
            "SELECT t1.model FROM model_list as t1 JOIN car_names as t3 JOIN cars_data as t2"
            " ORDER BY t2.horsepower asc LIMIT 1",
        ),
    ],
)
def test_the_patterns_of_the_papers_figure_4(tmp_path, pattern, gold, prediction):
    make_database(tmp_path / "cars.sqlite", CARS)
    (tmp_path / "questions.csv").write_text(f"gold\n{gold}\n")
    wrong, right = sqlsight.evaluate(tmp_path / "questions.csv", {"wrong": [prediction], "right": [gold]})
    assert pattern in wrong["patterns"]
    assert len(wrong["patterns"]) <= 2
    assert (right["patterns"], right["differences"]) == (None, [])


def test_the_first_difference_mostly_agrees_with_peoples_labels(benchmark_data):
    hits = [hit for found in agreement_by_database(benchmark_data / "error-labels").values() for hit in found]
    assert sum(hits) >= 0.75 * len(hits) > 0


def test_every_kind_is_documented():
    manual = (Path(__file__).parents[2] / "docs" / "diagnosis.md").read_text()
    rows = [f"| `{kind}` | {it.title} | {it.family} | `{it.pattern}` |" for kind, it in MISTAKES.items()]
    assert "\n".join(rows) in manual
