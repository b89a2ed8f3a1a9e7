import json

import pandas as pd
import pytest

from sqlsight.records import Database, Dataset, Question
from tests.scoring_fixtures import make_database

PETS = """
CREATE TABLE owners (id INTEGER PRIMARY KEY, name TEXT, "order" INTEGER);
CREATE TABLE pets (name TEXT, "home town" TEXT, age INTEGER, owner INTEGER REFERENCES owners);
INSERT INTO owners VALUES (1, 'Ines', 5);
INSERT INTO pets VALUES ('Rex', 'Bath, UK', 3, 1), ('Tom', NULL, 9, 1);
"""


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def echo(request):
    """The right reply to a question of `numbers`."""
    return f"SELECT {request.question.split()[-1]}"


@pytest.fixture(autouse=True)
def models_file(tmp_path, monkeypatch):
    path = tmp_path / "models.toml"
    path.touch()
    monkeypatch.setenv("SQLSIGHT_MODELS", str(path))
    return path


@pytest.fixture
def output(tmp_path):
    return tmp_path / "run.jsonl"


@pytest.fixture
def pets(tmp_path):
    """Makes a dataset on the pets database."""
    path = make_database(tmp_path / "pets.sqlite", PETS)

    def dataset(*pairs, **fields):
        questions = tuple(Question(text, (gold,), "pets", **fields) for text, gold in pairs)
        return Dataset(questions, {"pets": Database(path)})

    return dataset


@pytest.fixture
def numbers(pets):
    return lambda count: pets(*((f"Say {number}", f"SELECT {number}") for number in range(count)))


@pytest.fixture
def fruit(tmp_path):
    path = tmp_path / "fruit.parquet"
    prices = pd.Series([0.1, 2.5, None], dtype="float32")
    pd.DataFrame({"name": ["Fig", "Plum", "Kiwi"], "stock": [4, 7, 1], "price": prices}).to_parquet(path)
    asked = [
        ("How many fruits are there?", "3", "number"),
        ("Which fruit has the most stock?", "Plum", "category"),
        ("Is there a fruit named Fig?", "True", "boolean"),
    ]
    questions = tuple(Question(text, (gold,), "fruit", type=kind) for text, gold, kind in asked)
    return Dataset(questions, {"fruit": Database(path)}, "databench")
