from random import Random

from hypothesis import given
from hypothesis import strategies as st

from sqlsight.metrics.question_sets import question_set, question_sets
from sqlsight.metrics.slices import Trait, weak_slices

SIZES = {"database": 20, "type": 7, "hardness": 4, "join": 2, "group by": 2, "subquery": 2}
_random = Random(0)
QUESTIONS = [{facet: str(_random.randrange(size)) for facet, size in SIZES.items()} for _ in range(1000)]
TRAITS = {
    Trait(facet, label): question_set(question[facet] == label for question in QUESTIONS)
    for facet, size in SIZES.items()
    for label in map(str, range(size))
}
EVERYONE = question_set(QUESTIONS)


def test_shuffled_verdicts_seldom_give_a_slice():
    failed, alarms = [at < 250 for at in range(len(QUESTIONS))], 0
    for trial in range(100):
        Random(trial).shuffle(failed)
        alarms += bool(weak_slices(TRAITS, EVERYONE, question_set(failed)))
    assert alarms <= 10


def test_planted_slices_are_found_once_each():
    random = Random(1)
    planted = [{"database": "3"}, {"hardness": "2", "join": "1"}]
    failed = question_set(
        random.random() < (0.8 if any(it.items() <= question.items() for it in planted) else 0.15)
        for question in QUESTIONS
    )
    twins = TRAITS | {Trait("team", "a"): TRAITS[Trait("database", "3")]}
    found = weak_slices(twins, EVERYONE, failed)
    assert [dict(it.traits) for it in found] == planted[::-1]
    assert found[1].size == sum(question["database"] == "3" for question in QUESTIONS)


def test_a_trait_that_adds_nothing_is_left_out():
    random = Random(2)
    failed = question_set(random.random() < (0.6 if it["hardness"] == "1" else 0.1) for it in QUESTIONS)
    assert [it.traits for it in weak_slices(TRAITS, EVERYONE, failed)] == [(Trait("hardness", "1"),)]


def test_the_true_slice_beats_a_wider_one_when_both_are_beyond_doubt():
    everyone, wide, true = (2**size - 1 for size in (40_000, 8_000, 4_000))
    found = weak_slices({Trait("wide", "a"): wide, Trait("true", "a"): true}, everyone, true)
    assert [(it.traits[0].facet, it.p_value) for it in found] == [("true", 0)]


@given(st.lists(st.integers(-1, 3)))
def test_sets_by_code_equal_those_made_one_by_one(codes):
    assert question_sets(codes, 4) == [question_set(code == it for code in codes) for it in range(4)]


def test_nothing_to_find():
    assert weak_slices(TRAITS, EVERYONE, 0) == weak_slices(TRAITS, EVERYONE, EVERYONE) == []
    assert weak_slices(TRAITS, 0, 0) == []
