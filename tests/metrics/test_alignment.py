from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sqlsight.metrics.alignment import Leeway, align
from sqlsight.metrics.matching import Target, matches_closely

STANDARD = Leeway(column_order=True, noise=True)


def marks(target, gold, rows, leeway=STANDARD):
    found = align(target, gold, rows, leeway, inf)
    return " ".join(found.gold_marks), " ".join(found.result_marks)


def test_only_the_row_that_left_its_place_is_moved():
    gold = [(1,), (2,), (3,), (4,)]
    assert marks(Target.ordered(gold), gold, [(2,), (3,), (4,), (1,)]) == (
        "moved same same same",
        "same same same moved",
    )


def test_repeats_count_unless_the_rules_overlook_them():
    gold, rows = [("a",), ("b",)], [("a",), ("a",)]
    assert marks(Target.unordered(gold), gold, rows) == ("same missing", "same extra")
    assert marks(Target.unordered(gold), gold, rows, Leeway(repeats=True)) == ("same missing", "same repeat")


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        ([("x", "a", 1), ("y", "b", 2)], [(0, 2), (1, 1)]),
        ([("a",), ("b",)], [(1, 0)]),
        ([("a", 1), ("c", 7), ("d", 8)], [(0, 1), (1, 0)]),
    ],
)
def test_a_wrong_result_is_paired_by_its_values(rows, columns):
    gold = [(1, "a"), (2, "b")]
    assert align(Target.unordered(gold), gold, rows, STANDARD, inf).columns == columns


@st.composite
def cases(draw):
    row = st.tuples(*[st.sampled_from([0, 1, 0.3, 0.1 + 0.2, "1", None])] * draw(st.integers(1, 3)))
    pool = draw(st.lists(row, min_size=1, max_size=5))
    ranks = sorted(draw(st.lists(st.integers(0, 2), min_size=len(pool), max_size=len(pool))))
    length = draw(st.integers(1, len(pool)))
    kept = sum(rank <= ranks[length - 1] for rank in ranks)
    order = draw(st.permutations(range(len(pool[0]))))
    rows = draw(st.permutations(pool))[: draw(st.sampled_from([length, len(pool)]))]
    rows = [tuple(each[at] for at in order) for each in rows]
    return Target(pool[:kept], ranks[:kept], ranks[:length]), pool[:length], rows


@given(cases())
@settings(max_examples=400, derandomize=True, deadline=None)
def test_a_result_has_no_faulty_row_just_when_the_scorer_passes_it(case):
    target, gold, rows = case
    found = align(target, gold, rows, STANDARD, inf)
    faultless = {*found.gold_marks, *found.result_marks} <= {"same", "tied"}
    assert faultless == matches_closely(target, rows, inf)
