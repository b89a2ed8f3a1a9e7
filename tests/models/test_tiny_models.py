"""TAPAS, TAPEX and a causal model without a chat template. No published weights are used."""

import json
import sqlite3
from contextlib import closing

import pytest

import sqlsight
from sqlsight.errors import InputError
from tests.models.conftest import lines_of

tiny_models = pytest.importorskip("tests.models.tiny_models")

PETS = {"name": ["Rex", "Tom"], "home town": ["Bath, UK", ""], "age": ["3", "9"], "owner": ["1", "1"]}
FRUIT = {"name": ["Fig", "Plum", "Kiwi"], "stock": ["4", "7", "1"], "price": ["0.1", "2.5", ""]}


def add_pets(dataset, count):
    with closing(sqlite3.connect(dataset.databases["pets"].path)) as connection, connection:
        connection.executemany("INSERT INTO pets (age) VALUES (?)", [(age,) for age in range(count)])


@pytest.mark.parametrize(
    ("gold", "column", "aggregate", "rows"),
    [("name", 0, 0, '[["Rex"], ["Tom"]]'), ("avg(age)", 2, 2, "[[6]]"), ("count(*)", 0, 3, "[[2]]")],
)
def test_tapas_picks_cells_and_aggregates_them(pets, tmp_path, output, gold, column, aggregate, rows):
    tiny_models.save_tapas(tmp_path / "model", PETS, "What?", [(0, column), (1, column)], aggregate)
    dataset = pets(("What?", f"SELECT {gold} FROM pets"))
    sqlsight.predict(dataset, str(tmp_path / "model"), output)
    [result] = sqlsight.evaluate(dataset, output)
    assert (result["prediction"], result["correct"]) == (rows, True)


def test_tapas_answers_typed_questions_and_refuses_what_it_cannot_read(fruit, pets, tmp_path, output):
    model = tmp_path / "model"
    tiny_models.save_tapas(model, FRUIT, fruit.questions[1].text, [(1, 0)], 0)
    assert sqlsight.predict(fruit, str(model), output).run.predictions[1] == "Plum"

    dataset = pets(("Who?", "SELECT * FROM pets"), ("Whose?", "SELECT * FROM pets, owners"))
    add_pets(dataset, 70)
    large, joined = sqlsight.predict(dataset, str(model), tmp_path / "pets.jsonl").unanswered.values()
    assert "72 rows" in large
    assert "2 tables" in joined
    with pytest.raises(InputError, match="no prompt"):
        sqlsight.predict(dataset, str(model), tmp_path / "pets.jsonl", prompt="rows")


def test_tapex_reads_a_flattened_table_and_its_answer_gets_its_case_back(pets, tmp_path, output):
    flattened = (
        "what? col : name | home town | age | owner row 1 : rex | bath, uk | 3 | 1 row 2 : tom |  | 9 | 1"
    )
    tokens = tiny_models.save_tapex(tmp_path / "model", flattened, "bath, uk, tom")
    dataset = pets(("What?", "SELECT \"home town\" FROM pets WHERE age = 3 UNION SELECT 'Tom'"))
    sqlsight.predict(dataset, str(tmp_path / "model"), output)
    [line] = lines_of(output)
    assert (line["reply"].strip(), line["rows"]) == ("bath, uk, tom", '[["Bath, UK"], ["Tom"]]')
    assert (line["prompt_tokens"], line["truncated"]) == (tokens, False)
    assert [it["correct"] for it in sqlsight.evaluate(dataset, output)] == [True]

    add_pets(dataset, 20)
    outcome = sqlsight.predict(dataset, str(tmp_path / "model"), tmp_path / "large.jsonl")
    assert "has room for 96" in outcome.unanswered[0]


def test_decoding_is_greedy_whatever_the_checkpoint_asks_for(numbers, tmp_path, output):
    model, template = tmp_path / "model", tmp_path / "bare.txt"
    template.write_text("{question}:")
    tiny_models.save_plain_causal(model, "Say 0:", " SELECT a, a, a\nQuestion: more")
    asked = {"no_repeat_ngram_size": 2, "repetition_penalty": 9.0, "num_beams": 2, "num_return_sequences": 2}
    (model / "generation_config.json").write_text(json.dumps(asked | {"eos_token_id": 2}))
    sqlsight.predict(numbers(1), str(model), output, prompt=template)
    assert lines_of(output)[0]["reply"] == " SELECT a, a, a"


def test_a_plain_causal_model_stops_before_it_invents_a_question(numbers, tmp_path, output):
    model, template = tmp_path / "model", tmp_path / "bare.txt"
    template.write_text("{question}:")
    tiny_models.save_plain_causal(model, "Say 0:", " SELECT 0\nQuestion: more")
    sqlsight.predict(numbers(1), str(model), output, prompt=template, max_tokens=1)
    assert lines_of(output)[0]["truncated"]
    sqlsight.predict(numbers(1), str(model), output, prompt=template)
    [line] = lines_of(output)
    assert (line["reply"], line["truncated"]) == (" SELECT 0", False)

    (model / "model.safetensors").touch()
    with pytest.raises(InputError, match="differ"):
        sqlsight.predict(numbers(1), str(model), output, prompt=template)
