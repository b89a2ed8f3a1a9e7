from dataclasses import replace
from functools import partial

import pytest

import sqlsight
from sqlsight.errors import InputError, SetupError
from sqlsight.models.adapters.function import Function
from sqlsight.models.exchange import Reply
from sqlsight.records import Dataset
from tests.models.conftest import lines_of


class Counting:
    def __init__(self):
        self.asked = []

    def __call__(self, question):
        self.asked.append(int(question.split()[-1]))
        return f"SELECT {self.asked[-1]}"


def test_a_limited_run_scores_as_a_subset_and_can_be_extended(numbers, output):
    model = Counting()
    sqlsight.predict(numbers(5), model, output, limit=1)
    assert [it["correct"] for it in sqlsight.evaluate(numbers(5), output, subset=True)] == [True]
    with pytest.raises(InputError, match="--subset"):
        sqlsight.evaluate(numbers(5), output)
    outcome = sqlsight.predict(numbers(5), model, output)
    assert (model.asked, outcome.reused, outcome.answered) == ([0, 1, 2, 3, 4], 1, 5)


@pytest.mark.parametrize("padding", [b"", b"\0" * 9], ids=["killed", "power cut"])
def test_a_file_torn_anywhere_resumes(numbers, output, padding):
    dataset = numbers(3)
    sqlsight.predict(dataset, Counting(), output)
    whole = output.read_bytes()
    second = whole.index(b"\n") + 1
    for size in {*range(1 if padding == b"" else second, len(whole), 23), second - 1, second, len(whole) - 1}:
        if size < second and padding:
            continue
        output.write_bytes(whole[:size] + padding * (size != len(whole) - 1))
        model = Counting()
        sqlsight.predict(dataset, model, output)
        assert model.asked == list(range(whole[: size + 1].count(b"\n"), 3))
        assert [line["prediction"] for line in lines_of(output)] == ["SELECT 0", "SELECT 1", "SELECT 2"]


def test_cancelling_keeps_what_was_answered(numbers, output):
    def cancel(stage, done, total):
        if done == 2:
            raise KeyboardInterrupt

    model = Counting()
    with pytest.raises(KeyboardInterrupt):
        sqlsight.predict(numbers(4), model, output, progress=cancel)
    assert len(lines_of(output)) == 2
    sqlsight.predict(numbers(4), model, output)
    assert model.asked == [0, 1, 2, 3]


def with_name(name, prompt):
    return f"SELECT '{name}'"


def closing_over(name):
    return lambda prompt: f"SELECT '{name}'"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            lambda prompt: "SELECT 1",
            lambda prompt: "SELECT 2",
        ),
        (partial(with_name, "a"), partial(with_name, "b")),
        (closing_over("a"), closing_over("b")),
    ],
)
def test_another_function_is_refused(numbers, output, first, second):
    sqlsight.predict(numbers(3), first, output, limit=1)
    with pytest.raises(InputError, match="Name another file"):
        sqlsight.predict(numbers(3), second, output)
    assert sqlsight.predict(numbers(3), first, output).reused == 1


def test_another_model_prompt_or_dataset_is_refused(numbers, pets, output, model_server):
    ask = partial(sqlsight.predict, output=output, url=model_server.url)
    ask(numbers(3), "one", limit=2)
    before = output.read_bytes()
    for other in (
        partial(ask, numbers(3), "two"),
        partial(ask, numbers(3), "one", prompt="rows"),
        partial(ask, numbers(3), "one", parameters={"temperature": 1}),
        partial(ask, numbers(1), "one"),
        partial(ask, pets(("Say 0", "SELECT 0"), ("Say nothing", "SELECT 1")), "one"),
    ):
        with pytest.raises(InputError, match="holds replies of 'one' to the prompt 'sql'"):
            other()
    assert (output.read_bytes(), len(model_server.requests)) == (before, 2)


@pytest.mark.parametrize(
    "content",
    [b'{"index": 0, "prediction": "SELECT 1"}', b"notes\n", b"[1]\n", b"\xff\0", b'{"sqlsight": 1}'],
)
def test_an_unrelated_file_is_left_alone(numbers, output, content):
    output.write_bytes(content)
    with pytest.raises(InputError, match="was not written by"):
        sqlsight.predict(numbers(1), Counting(), output)
    assert output.read_bytes() == content


def test_two_runs_cannot_share_a_file(numbers, output):
    def nested(prompt):
        sqlsight.predict(numbers(1), Counting(), output)

    assert "Another run is writing" in sqlsight.predict(numbers(1), nested, output).unanswered[0]


@pytest.mark.parametrize("fields", [{"id": "same"}, {"columns": {"index": 1}}], ids=["ids", "index column"])
def test_a_run_with_gaps_pairs_whatever_the_datasets_keys(numbers, output, fields):
    first, *rest = numbers(3).questions
    if "columns" in fields:
        rest = [replace(it, columns={"index": number}) for number, it in enumerate(rest, 2)]
    else:
        rest = [replace(it, **fields) for it in rest]
    dataset = Dataset((replace(first, database="absent", **fields), *rest), numbers(1).databases)
    outcome = sqlsight.predict(dataset, Counting(), output)
    assert (outcome.run.predictions, outcome.without_table) == ({1: "SELECT 1", 2: "SELECT 2"}, 1)


COST = 0.0


def billed(prompt):
    global COST
    COST += 0.01
    return "SELECT 1"


class Billed:
    def __init__(self):
        self.cost = 0.0

    def __call__(self, prompt):
        self.cost += 0.01
        return "SELECT 1"


@pytest.mark.parametrize("model", [billed, Billed(), Billed().__call__], ids=["global", "object", "method"])
def test_a_function_that_keeps_a_tally_resumes(numbers, output, model):
    sqlsight.predict(numbers(2), model, output, limit=1)
    assert sqlsight.predict(numbers(2), model, output).reused == 1


def test_a_truncated_reply_stays_until_it_is_replaced(numbers, output, monkeypatch):
    replies = [Reply(f"SELECT {number}", 0, truncated=number < 3) for number in range(5)]

    def reply(self, request):
        if not replies:
            raise SetupError("It cannot be reached.")
        return replies.pop(0)

    monkeypatch.setattr(Function, "reply", reply)
    ask = partial(sqlsight.predict, numbers(3), Counting(), output)
    ask(max_tokens=10)
    assert ask(max_tokens=20, limit=1).reused == 2
    with pytest.raises(SetupError, match="cannot be reached"):
        ask(max_tokens=20)
    assert [line["prediction"] for line in lines_of(output)] == ["SELECT 3", "SELECT 4", "SELECT 2"]
