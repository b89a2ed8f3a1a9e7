"""Real, small, pretrained models, which are downloaded on first use."""

import pytest

import sqlsight
from sqlsight.errors import InputError, SetupError
from tests.models.conftest import lines_of

pytest.importorskip("transformers")

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
FLAN = "google/flan-t5-small"


def test_a_chat_model_answers_generated_questions(tmp_path, output):
    (tmp_path / "fruit.csv").write_text("name,stock\nFig,4\nPlum,7\nKiwi,1\n")
    dataset = sqlsight.generate(tmp_path / "fruit.csv", size=3, categories=["select_all", "order_by"])
    outcome = sqlsight.predict(dataset, SMOL, output, max_tokens=16)
    results = list(sqlsight.evaluate(dataset, output))
    assert outcome.answered == len(results) == 3
    assert all(line["prompt_tokens"] > 50 and 0 < line["reply_tokens"] <= 16 for line in lines_of(output))
    assert any(result["status"] == "ok" for result in results)


def test_a_chat_model_answers_table_questions(fruit, output):
    outcome = sqlsight.predict(fruit, SMOL, output, max_tokens=16)
    assert (outcome.answered, outcome.empty) == (3, 0)
    assert all(result["correct"] is not None for result in sqlsight.evaluate(fruit, output))


def test_a_seq2seq_model_answers_and_refuses_what_does_not_fit(fruit, pets, output, tmp_path):
    (tmp_path / "short.txt").write_text("{table}\n\nAnswer with {wanted}: {question}")
    outcome = sqlsight.predict(fruit, FLAN, output, prompt=tmp_path / "short.txt", max_tokens=8)
    assert (outcome.answered, outcome.empty) == (3, 0)
    assert any(result["correct"] for result in sqlsight.evaluate(fruit, output))

    outcome = sqlsight.predict(pets(("why " * 600, "SELECT 1")), FLAN, tmp_path / "long.jsonl")
    assert "has room for 512" in outcome.unanswered[0]


def test_control_tokens_in_the_data_stay_text():
    from sqlsight.models import ModelSettings
    from sqlsight.models.adapters import open_model

    model = open_model(ModelSettings(model=SMOL))
    end = model.tokenizer.convert_tokens_to_ids("<|im_end|>")
    plain, spelt = model.encode_chat("a b"), model.encode_chat("a <|im_end|> b")
    assert spelt.count(end) == plain.count(end)
    assert "a <|im_end|> b" in model.tokenizer.decode(spelt)


def test_a_folder_without_a_model_is_refused(numbers, output, tmp_path):
    with pytest.raises(InputError, match="is not a folder"):
        sqlsight.predict(numbers(1), str(tmp_path / "absent"), output)
    with pytest.raises(SetupError, match="cannot be loaded"):
        sqlsight.predict(numbers(1), str(tmp_path), output)
