import json
from contextlib import suppress
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sqlsight.evaluation.answers import AnswerJudge
from sqlsight.metrics.answers import databench, standard
from sqlsight.records import ANSWER_TYPES

CASES = [
    json.loads(it) for it in (Path(__file__).parents[1] / "cases/answers.jsonl").read_text().splitlines()
]
FLOATS = st.floats(allow_nan=False, allow_infinity=False)
NAMES = st.lists(st.text(st.characters(exclude_categories=["Cs"]), max_size=12), max_size=6)
NOISE = st.text("[](){}'\"\\,.-+e019 \n`*$aN", max_size=30) | st.text(max_size=30)


def verdict(answer, gold, type, rules="standard"):
    return AnswerJudge(rules, gold, type).judge(answer)


@pytest.mark.parametrize("rules", ["standard", "databench"])
def test_hard_cases(rules):
    decided = [case for case in CASES if case[rules] is not None]
    assert len(decided) > 90
    assert [
        it for it in decided if verdict(str(it["value"]), it["truth"], it["type"], rules).correct != it[rules]
    ] == []


@pytest.mark.parametrize(
    ("answer", "gold", "type", "correct"),
    [
        ("**No**", "False", "boolean", True),
        ("```python\nTrue\n```", "yes", "boolean", True),
        ("$1,234.50", "1234.5", "number", True),
        ("-$5", "-5", "number", True),
        ("Decimal('2.50')", "2.5", "number", True),
        ("array([7])", "7", "number", True),
        ("11.1053", "11.10", "number", True),
        ("11.1053", "11.1", "number", False),
        ("3.54", "3.50", "number", False),
        ("0,500", "500", "number", False),
        ("8480000041968.0", "8480000041975", "number", False),
        ("1e999", "inf", "number", False),
        ("datetime.date(2020, 1, 5)", "2020-01-05", "category", True),
        (
            "Timestamp('2020-01-05 01:00:00+0100', tz='CET')",
            "2020-01-05T00:00:00.000000000",
            "category",
            True,
        ),
        ("22-03-1953", "March 22nd, 1953", "category", True),
        ("01/02/2020", "2020-02-01", "category", False),
        ("0.30000000000000004", "0.3", "category", True),
        ("$5", "5%", "category", False),
        ("Acme Co., Ltd", "Acme Co., Ltd.", "category", True),
        ("Index(['a', 'b'], dtype='object', name='x')", "['b', 'a']", "list[category]", True),
        ("dict_keys(['a', 'b'])", "['a', 'b']", "list[category]", True),
        ("['a', 'b']\nCategories (3, str): ['a', 'b', 'c']", "['a', 'b']", "list[category]", True),
        ("- a\n- b", "['a', 'b']", "list[category]", True),
        ("[\"Pike's Peak\", 'Oslo, Norway']", "[Pike's Peak, Oslo, Norway]", "list[category]", True),
        ("['a' nan 'b']", '["a", "b", null]', "list[category]", True),
        ("[1,000, 2,000]", "[1000, 2000]", "list[number]", True),
        ("**['a', 'b']**.", "['a', 'b']", "list[category]", True),
        ("**a**, **b**", "['a', 'b']", "list[category]", True),
        ("1. Oslo\n2. Rome", "['Rome', 'Oslo']", "list[category]", True),
        ("-", "['-']", "list[category]", True),
        ("+\n-", "['+', '-']", "list[category]", True),
        ("1. FC Köln", "['1. FC Köln']", "list[category]", True),
        ("`[1, 2]`", "[1, 2]", "list[number]", True),
        ("**`1, 2`**", "[1, 2]", "list[number]", True),
        ("- 1,000\n- **-2**", "[1000, -2]", "list[number]", True),
        ("1. 5\n2. 7", "[5, 7]", "list[number]", True),
        ("-1\n-2", "[1, 2]", "list[number]", False),
        ("[100,200]", "[200, 100]", "list[number]", True),
        ("[1. 2.\n nan]", "[None, 1, 2]", "list[number]", True),
        ("[0.66, 0.667]", "[0.6671, 0.669]", "list[number]", True),
        ("[0.67, 0.67]", "[0.67, 0.2]", "list[number]", False),
    ],
)
def test_answers_as_they_are_printed(answer, gold, type, correct):
    assert verdict(answer, gold, type).correct is correct


@pytest.mark.parametrize("rules", ["standard", "databench"])
@pytest.mark.parametrize(
    ("answer", "gold", "type", "status"),
    [
        ("perhaps", "True", "boolean", "format_error"),
        ("None", "3", "number", "format_error"),
        ("", "Oslo", "category", "format_error"),
        ("KeyError: 'city'", "Oslo", "category", "format_error"),
        ("['Oslo', 'Cork']", "Oslo", "category", "format_error"),
        ("['Oslo']", "[1]", "list[number]", "format_error"),
        ("Cork", "Oslo", "category", "ok"),
        ("4", "3", "number", "ok"),
    ],
)
def test_a_format_error_is_told_from_a_wrong_answer(answer, gold, type, status, rules):
    found = verdict(answer, gold, type, rules)
    assert (found.correct, found.status, found.error is None) == (False, status, status == "ok")


def test_limits_and_unreadable_golds():
    assert "the limit is" in verdict("1" * 1_000_001, "1", "number").error
    assert (verdict("3", "three", "number").correct, verdict("3", "", "number").status) == (
        None,
        "gold_error",
    )


@given(NOISE, NOISE, st.sampled_from(ANSWER_TYPES))
def test_any_texts_compare_alike_both_ways(one, other, type):
    assert databench.answers_match(one, other, type) == databench.answers_match(other, one, type)
    with suppress(standard.UnreadableError):
        assert standard.answers_match(one, one, type)
        assert standard.answers_match(one, other, type) == standard.answers_match(other, one, type)


@given(
    st.decimals(-(10**6), 10**6, places=8), st.integers(2, 7), st.sampled_from([ROUND_DOWN, ROUND_HALF_UP])
)
def test_a_number_matches_itself_shortened_and_not_its_neighbour(number, places, rounding):
    short = number.quantize(Decimal(10) ** -places, rounding)
    assert verdict(f"{short:f}", f"{number:f}", "number").correct
    assert not verdict(f"{short + Decimal('0.03'):f}", f"{number:f}", "number").correct


@given(st.lists(FLOATS, max_size=8), st.randoms())
def test_numbers_match_in_any_order_and_any_print(numbers, random):
    shuffled = np.array(random.sample(numbers, len(numbers)))
    with np.printoptions(floatmode="unique", precision=None):
        prints = [str(shuffled), repr(shuffled), str(list(shuffled)), str(tuple(shuffled.tolist()))]
    assert all(verdict(it, str(numbers), "list[number]").correct for it in prints)
    assert not verdict(str([*numbers, 1]), str(numbers), "list[number]").correct


@given(NAMES, st.randoms())
def test_categories_match_in_any_order_and_any_print(names, random):
    shuffled = random.sample(names, len(names))
    prints = [json.dumps(shuffled), str(tuple(shuffled)), str(np.array(shuffled, dtype=object))]
    assert all(verdict(it, str(names), "list[category]").correct for it in prints)
    assert not verdict(str([*names, "one more"]), str(names), "list[category]").correct


def test_what_pandas_prints():
    column = pd.Series(["b", "a", "b"])
    for printed in (column.unique(), column.astype("category").unique(), column.value_counts().index):
        assert verdict(str(printed), "['a', 'b']", "list[category]").correct, printed
