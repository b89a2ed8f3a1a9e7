import json
from collections import Counter
from itertools import chain
from math import isclose

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from sqlsight import compare_tables

tables = st.lists(st.tuples(*[st.sampled_from([0, 1, 1.5, "1", "a", None])] * 3), max_size=6)


def read_cases(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_near_miss():
    target = [("a", 1), ("b", 2), ("b", 2), ("c", 3)]
    metrics = compare_tables(target, [(3, "c"), (2, "b"), (1.0, "a"), ("x",), ("x",)], ordered=True)
    assert metrics._asdict() == pytest.approx(
        {
            "cell_precision": 6 / 8,
            "cell_recall": 1,
            "tuple_cardinality": 4 / 5,
            "tuple_constraint": 2 / 3,
            "tuple_order": 0,
        }
    )


def test_empty_results():
    assert compare_tables([], []) == (1, 1, 1, 1, None)
    assert compare_tables([], [[1]], ordered=True) == compare_tables([[1]], [], ordered=True) == (0,) * 5


def test_values_compare_as_under_the_standard_rules():
    assert compare_tables([[0.3, None, 1]], [[0.1 * 3, None, 1.0]]).tuple_constraint == 1
    assert compare_tables([["a", None, 1]], [["A", "None", "1"]]).cell_recall == 0


@given(tables, tables)
def test_swapping_the_sides_swaps_precision_and_recall(one, other):
    forward, backward = compare_tables(one, other, True), compare_tables(other, one, True)
    assert all(0 <= score <= 1 for score in forward)
    assert (forward.cell_precision, forward.tuple_order) == (backward.cell_recall, backward.tuple_order)


@given(tables, tables, st.permutations(range(3)))
def test_column_order_does_not_matter(target, predicted, order):
    shuffled = [[row[at] for at in order] for row in predicted]
    assert compare_tables(target, shuffled, True) == compare_tables(target, predicted, True)


@given(st.permutations(range(7)))
def test_order_is_spearmans(order):
    metrics = compare_tables(zip(range(7)), zip(order), ordered=True)
    assert metrics.tuple_order == pytest.approx((spearmanr(range(7), order).statistic + 1) / 2)


def test_the_papers_figure_3_and_table_7(benchmark_data):
    cases = read_cases(benchmark_data / "qatch" / "paper_examples.jsonl")
    assert len(cases) == 8
    for case in cases:
        metrics = compare_tables(case["target"], case["prediction"], case["paper"]["tuple_order"] is not None)
        assert metrics._asdict() == pytest.approx(case["paper"], abs=1e-3), case["source"]


def difference_from_the_package(case, name):
    """The documented difference that accounts for a disagreement on one metric, if any does."""
    if case[name] is None:
        return "it fails on rows without cells"
    target, predicted = (list(chain(*case[side])) for side in ("target", "prediction"))
    numbers = [[cell for cell in side if isinstance(cell, int | float)] for side in (target, predicted)]
    if any(a != b and isclose(a, b) for a in numbers[0] for b in numbers[1]):
        return "it has no tolerance"
    if name.startswith("cell"):
        shared, over = set(target) & set(predicted), set(predicted if name == "cell_precision" else target)
        return case[name] == pytest.approx(len(shared) / len(over), abs=1e-3) and "it counts distinct values"
    permuted = any(a != b and Counter(a) == Counter(b) for a in case["target"] for b in case["prediction"])
    return name == "tuple_order" and permuted and "it loses order on permuted columns"


def test_every_disagreement_with_the_qatch_package_is_documented(benchmark_data):
    differences = Counter(
        difference_from_the_package(case, name) or case["id"]
        for case in read_cases(benchmark_data / "qatch" / "package_metrics.jsonl")
        for name, score in compare_tables(case["target"], case["prediction"], True)._asdict().items()
        if case[name] != pytest.approx(score, abs=1e-3)
    )
    assert set(differences) == {
        "it fails on rows without cells",
        "it has no tolerance",
        "it counts distinct values",
        "it loses order on permuted columns",
    }
