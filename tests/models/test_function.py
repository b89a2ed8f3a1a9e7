import sqlite3
from contextlib import closing

import pandas as pd
import pytest

import sqlsight
from sqlsight.errors import InputError, SetupError


def test_a_function_gets_what_it_names(pets, output):
    def model(question, database, evidence):
        with closing(sqlite3.connect(database)) as connection:
            return pd.read_sql(f"{evidence} {question}", connection)

    dataset = pets(("FROM pets", "SELECT name, age FROM pets"), evidence="SELECT name, age")
    sqlsight.predict(dataset, model, output, prompt="rows")
    [record] = sqlsight.evaluate(dataset, output)
    assert (record["prediction"], record["correct"]) == ('[["Rex", 3], ["Tom", 9]]', True)


def test_a_coroutine_function_is_awaited(numbers, output):
    async def model(text):
        return "SELECT 0" if "Question: Say 0" in text else None

    assert sqlsight.predict(numbers(2), model, output).run.predictions == {0: "SELECT 0", 1: ""}


def test_a_stretch_of_failures_does_not_bar_later_questions(numbers, output, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "0123456789abcdef")

    def model(question):
        if question not in ("Say 0", "Say 29"):
            raise KeyError("0123456789abcdef")
        return "SELECT 1"

    outcome = sqlsight.predict(numbers(30), model, output)
    assert list(outcome.run.predictions) == [0, 29]
    assert outcome.unanswered[1] == "the function raised KeyError: '[key]'"


def test_a_function_that_always_fails_stops_the_run(numbers, output):
    with pytest.raises(SetupError, match="ZeroDivisionError"):
        sqlsight.predict(numbers(30), lambda prompt: 1 / 0, output)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (lambda text, schema: "", "cannot be called"),
        ("no_such_module:answer", "cannot be imported"),
        ("math:pi", "is not a function"),
    ],
)
def test_an_unusable_function_is_refused(numbers, output, model, message):
    with pytest.raises(InputError, match=message):
        sqlsight.predict(numbers(1), model, output)


def test_only_what_looks_like_a_key_is_hidden_in_a_reply(numbers, output, monkeypatch):
    words = ["password", "address_line_1", "customer_created_at"]
    for number, value in enumerate([*words, "0123456789abcdef"]):
        monkeypatch.setenv(f"SOME_{number}_KEY", value)
    query = f"SELECT {', '.join(words)}, "
    outcome = sqlsight.predict(numbers(1), lambda prompt: f"{query}'0123456789abcdef'", output)
    assert outcome.run.predictions == {0: f"{query}'[key]'"}
