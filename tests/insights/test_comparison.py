import random
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, multinomial

from sqlsight.insights.coding import categories
from sqlsight.insights.comparison import compare, p_text
from sqlsight.insights.gates import accuracy_objections, regression_objections
from sqlsight.insights.outcomes import Outcomes
from sqlsight.insights.questions import question_columns
from sqlsight.metrics.question_sets import question_set
from sqlsight.metrics.slices import Trait
from sqlsight.metrics.statistics import Accuracy, difference_interval
from sqlsight.records import Question


def columns(count, paraphrases=1, databases=20):
    families = (index // paraphrases for index in range(count))
    return question_columns([Question(None, (f"SELECT {it}",), f"db{it % databases}") for it in families])


def outcomes(name, verdicts, **mistakes):
    """A verdict is 1, 0 or None; a mistake is given by its questions' indexes."""
    indexes = range(len(verdicts))
    return Outcomes(
        name,
        question_set(it is not None for it in verdicts),
        question_set(it == 0 for it in verdicts),
        {Trait("mistake", kind): question_set(at in own for at in indexes) for kind, own in mistakes.items()},
        categories([None] * len(verdicts), []),
    )


def compared(pairs, questions=None):
    before, after = zip(*pairs, strict=True)
    return compare(questions or columns(len(pairs)), outcomes("old", before), outcomes("new", after))


VERDICTS = st.sampled_from([0, 1, None])


@given(st.lists(st.tuples(VERDICTS, VERDICTS), min_size=1, max_size=60))
def test_runs_are_compared_where_both_have_a_verdict(pairs):
    it, swapped = compared(pairs), compared([pair[::-1] for pair in pairs])
    counts = [pairs.count(pair) for pair in [(1, 1), (0, 1), (1, 0), (0, 0)]]
    assert [it.both_right, it.fixed, it.broken, it.both_wrong] == counts
    assert it.p_value == pytest.approx(binomtest(it.fixed, it.fixed + it.broken).pvalue if it.evidence else 1)
    assert it.interval[0] <= it.difference <= it.interval[1]
    assert (swapped.difference, swapped.p_value) == (-it.difference, it.p_value)


@pytest.mark.parametrize("questions", [20, 100])
@pytest.mark.parametrize(("gain", "loss"), [(0.02, 0.02), (0.1, 0.03), (0.3, 0.2), (0.01, 0.25)])
def test_the_interval_holds_the_true_change_about_95_times_in_100(questions, gain, loss):
    splits = [
        (fixed, broken, questions - fixed - broken)
        for fixed in range(questions + 1)
        for broken in range(questions + 1 - fixed)
        if (bounds := difference_interval(fixed, broken, questions))[0] <= gain - loss <= bounds[1]
    ]
    assert 0.94 <= multinomial.pmf(splits, questions, [gain, loss, 1 - gain - loss]).sum() < 1


@pytest.mark.parametrize(
    ("pairs", "words"),
    [
        ([(0, 1)] * 6, "new is significantly better than old. new fixes 6 and breaks 0."),
        ([(1, 0)] * 7, "significantly worse"),
        ([(1, 0)] * 5, "do not differ significantly"),
        ([(1, 0)] * 5, "in about 6 of 100 tries"),
        ([(1, 0)] * 8, "about once in 130 tries"),
        ([(1, 0), (0, 1)], "every time"),
        ([(1, 1), (0, 0)], "the same questions right"),
        ([(1, None), (None, 0)], "no scored question in common"),
    ],
)
def test_the_result_is_put_in_words(pairs, words):
    it = compared(pairs)
    assert words in f"{it.conclusion} {it.evidence}"


def test_a_p_value_never_rounds_onto_the_level():
    assert list(map(p_text, [0.04996, 0.0503, 0.31, 1e-9])) == [
        "p = 0.04996",
        "p = 0.0503",
        "p = 0.31",
        "p < 0.001",
    ]


def test_opposite_moves_that_cancel_out_are_both_found():
    it = compared([{3: (0, 1), 7: (1, 0)}.get(index % 20, (1, 1)) for index in range(400)])
    assert not it.significant
    assert [(move.title, move.gone, move.new, move.significant) for move in it.slices] == [
        ("on db3", 20, 0, True),
        ("on db7", 0, 20, True),
    ]


def test_a_slice_that_got_worse_is_not_buried_under_those_that_got_better():
    it = compared([(int(index < 300), 0) if index % 20 == 7 else (0, 1) for index in range(400)])
    assert (it.slices[0].title, it.slices[0].new, it.slices[0].significant) == ("on db7", 15, True)


@pytest.mark.parametrize("paraphrases", [1, 3])
def test_equally_good_runs_seldom_show_a_slice_that_moved(paraphrases):
    draw, questions = random.Random(0), columns(900, paraphrases)
    alarms = 0
    for _ in range(100):
        families = [(draw.random() < 0.7, draw.random() < 0.7) for _ in range(900 // paraphrases)]
        it = compared([pair for pair in families for _ in range(paraphrases)], questions)
        alarms += any(move.significant for move in it.slices)
    assert alarms <= 10


def test_a_mistake_can_move_while_every_verdict_stays():
    before = outcomes("old", [0] * 30, wrong_table=range(20), wrong_value=range(20, 30))
    after = outcomes("new", [0] * 29 + [None], wrong_column=range(21), wrong_value=range(21, 29))
    moves = compare(columns(30), before, after).mistakes
    assert [(it.title, it.before, it.after, it.significant) for it in moves] == [
        ("Wrong column", 0, 21, True),
        ("Wrong table", 20, 0, True),
        ("Wrong value", 9, 8, False),
    ]


@pytest.mark.parametrize(
    ("right", "scored", "questions", "least", "objection"),
    [
        (57, 100, 100, "57", None),
        (7, 100, 100, "7", None),
        (79_999, 100_000, 100_000, "80", "(79.99%), which is under 80%"),
        (2, 3, 3, "66.67", "(66.66%)"),
        (0, 0, 10, "0", "could be scored"),
        (3, 3, 100, "80", "only 3 of 100"),
        (94, 94, 100, "100", "only 94 of 100"),
        (95, 95, 100, "100", None),
        (80, 90, 100, "80", None),
    ],
)
def test_the_accuracy_gate(right, scored, questions, least, objection):
    found = list(accuracy_objections("run", Accuracy(right, scored), questions, Decimal(least)))
    assert [objection in it for it in found] == [True] * bool(objection)


@pytest.mark.parametrize(
    ("pairs", "objection"),
    [
        ([(1, 0)] * 6 + [(1, 1)] * 94, "significantly worse"),
        ([(1, 0)] * 5 + [(1, 1)] * 95, None),
        ([(0, 1)] * 30, None),
        ([(1, 1)] * 10 + [(1, None)] * 90, "only 10 of 100"),
        ([(None, None)] * 3, "only 0 of 3"),
        ([(1, 0)] * 5, "fewer than 6 questions"),
        ([(1, 1)] * 5, None),
    ],
)
def test_the_regression_gate(pairs, objection):
    assert [objection in it for it in regression_objections(compared(pairs))] == [True] * bool(objection)
