from collections import Counter
from itertools import permutations, product
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sqlsight.metrics.matching import Target, matches, matches_closely


def tables(width, height):
    return st.lists(st.tuples(*[st.sampled_from([0, 1, None])] * width), min_size=height, max_size=height)


def by_trying_every_order(target, rows):
    available = Counter(zip(target.ranks, target.rows, strict=True))
    return any(
        Counter(zip(target.places, (tuple(row[at] for at in order) for row in rows), strict=True))
        <= available
        for order in permutations(range(len(rows[0])), len(target.rows[0]))
    )


@settings(max_examples=500)
@given(st.integers(1, 4), st.integers(1, 5), st.integers(0, 2), st.integers(0, 1), st.data())
def test_agrees_with_trying_every_order(width, height, cut_rows, extra_columns, data):
    gold = data.draw(tables(width, height + cut_rows))
    ranks = sorted(data.draw(st.lists(st.integers(0, 1), min_size=len(gold), max_size=len(gold))))
    target = Target(gold, ranks, ranks[:height])
    # Columns of the gold, each shuffled or not, are the near misses that need the search.
    columns = [data.draw(st.just(it) | st.permutations(it)) for it in zip(*gold[:height], strict=True)]
    columns += zip(*data.draw(tables(extra_columns, height)), strict=True)
    rows = list(zip(*data.draw(st.permutations(columns)), strict=True))
    assert matches(target, rows, inf) == by_trying_every_order(target, rows)


def test_symmetric_columns_need_no_factorial_search():
    every_row = list(product((0, 1), repeat=12))
    even, odd = ([row for row in every_row if sum(row) % 2 == parity] for parity in (0, 1))
    assert not matches(Target.unordered(even), odd, inf)

    def rings(*sizes):
        starts = [sum(sizes[:at]) for at in range(len(sizes))]
        edges = [
            (s + n, s + (n + 1) % size) for s, size in zip(starts, sizes, strict=True) for n in range(size)
        ]
        return [tuple(int(column in edge) for column in range(sum(sizes))) for edge in edges]

    assert not matches(Target.unordered(rings(30)), rings(15, 15), inf)
    assert matches(Target.unordered(rings(12, 18)), rings(18, 12), inf)


def test_the_deadline_stops_the_search():
    with pytest.raises(TimeoutError):
        matches(Target.unordered([(1, 2)]), [(2, 1)], deadline=0)


@pytest.mark.parametrize(
    ("gold", "predicted", "same"),
    [
        ([0.3], [0.1 * 3], True),
        ([3], [0.1 * 3 * 10], True),
        ([0.3, 0.1 * 3], [0.3, 0.3], True),
        ([1e-13], [2e-13], False),
        ([1.0], [1.000000002], False),
        ([10**12], [10**12 + 1], False),
        ([10**12, 0.5], [10**12 + 1, 0.5], False),
        ([10**12, 10**12 + 0.5], [10**12 + 1, 10**12 + 0.5], False),
        ([inf], [1.7e308], False),
        (["1"], [1], False),
        ([b"a"], ["a"], False),
        ([1.7e9 + n for n in range(99)], [1.7e9 + n + 50 for n in range(99)], False),
    ],
)
def test_values(gold, predicted, same):
    assert matches_closely(Target.unordered(list(zip(gold))), list(zip(predicted)), inf) is same


@given(st.lists(st.tuples(st.integers(-999, 999), st.floats(-1e-11, 1e-11)), min_size=1))
def test_rounding_noise_never_matters(cells):
    gold = [(n / 7, str(n)) for n, _ in cells]
    predicted = [(str(n), n / 7 * (1 + noise)) for n, noise in reversed(cells)]
    assert matches_closely(Target.unordered(gold), predicted, inf)
