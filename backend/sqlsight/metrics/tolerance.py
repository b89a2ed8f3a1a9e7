"""Numbers that differ only by floating-point noise, made equal so that rows can be hashed."""

from collections.abc import Iterable
from itertools import chain, pairwise
from math import isclose, isfinite

from sqlsight.records import Row

RELATIVE_TOLERANCE = 1e-9


def merge_close_numbers(rows: Iterable[Row]) -> dict[object, object]:
    """Maps each number that has close ones to the smallest of its group.

    Closeness is not transitive, so groups grow from the narrowest gaps, and never span more than
    the tolerance or hold two integers.
    """
    cells = list(chain.from_iterable(rows))
    floats = {cell for cell in cells if type(cell) is float and isfinite(cell)}
    if not floats:
        return {}
    integers = {cell for cell in cells if type(cell) is int}
    numbers: list[float] = sorted(integers | floats)
    gaps = [
        (high - low, at)
        for at, (low, high) in enumerate(pairwise(numbers))
        if isclose(low, high, rel_tol=RELATIVE_TOLERANCE)
    ]
    first_of: dict[int, int] = {}
    last_of: dict[int, int] = {}
    has_integer = [number in integers for number in numbers]
    for _, at in sorted(gaps):
        first, last = first_of.get(at, at), last_of.get(at + 1, at + 1)
        if has_integer[first] and has_integer[at + 1]:
            continue
        if isclose(numbers[first], numbers[last], rel_tol=RELATIVE_TOLERANCE):
            first_of.pop(at, None)
            last_of.pop(at + 1, None)
            first_of[last], last_of[first] = first, last
            has_integer[first] |= has_integer[at + 1]
    return {numbers[at]: numbers[first] for first, last in last_of.items() for at in range(first, last + 1)}
