"""Numbers that are within 1e-9 of each other, relatively, made equal so that rows can be hashed."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, compress, count
from math import isclose, isfinite
from typing import Any

from sqlsight.records import Row

_LARGEST = 10**308
# Below this, a float can be close to no integer but the one that it rounds to.
_CLOSE_TO_ONE_INTEGER = 1e8


def merge_close_numbers(target: Sequence[Row], rows: Sequence[Row]) -> tuple[Sequence[Row], Sequence[Row]]:
    """Both tables, with each group of close numbers written as its smallest. The same objects if none are."""
    merged = close_numbers(set(chain(*target, *rows)), chain(*target, *rows))
    if not merged:
        return target, rows
    return [tuple(map(merged.get, it, it)) for it in target], [tuple(map(merged.get, it, it)) for it in rows]


def close_numbers(distinct: Collection[Any], cells: Iterable[object]) -> dict[object, object]:
    """Maps each number that has close ones to the smallest of its group. `cells` tells 1 from 1.0.

    Closeness is not transitive, so groups grow from the narrowest gaps, and never span more than the
    tolerance or hold two integers.
    """
    floats = list(filter(isfinite, filter(float.__instancecheck__, distinct)))
    if not floats:
        return {}
    whole = filter(int.__instancecheck__, distinct)
    if max(map(abs, floats)) < _CLOSE_TO_ONE_INTEGER:
        whole = filter(set(map(float.__round__, floats)).__contains__, whole)
    # Sorting as floats is several times faster than comparing them with integers, and as good here.
    numbers = floats + [it for it in whole if -_LARGEST < it < _LARGEST]
    numbers.sort(key=float)
    close = compress(count(), map(isclose, numbers, numbers[1:]))
    gaps = [(numbers[at + 1] - numbers[at], at) for at in close]
    if not gaps:
        return {}
    integers = {cell for cell in cells if type(cell) is int}
    first_of: dict[int, int] = {}
    last_of: dict[int, int] = {}
    has_integer = [number in integers for number in numbers]
    for _, at in sorted(gaps):
        first, last = first_of.get(at, at), last_of.get(at + 1, at + 1)
        if has_integer[first] and has_integer[at + 1]:
            continue
        if isclose(numbers[first], numbers[last]):
            first_of.pop(at, None)
            last_of.pop(at + 1, None)
            first_of[last], last_of[first] = first, last
            has_integer[first] |= has_integer[at + 1]
    return {numbers[at]: numbers[first] for first, last in last_of.items() for at in range(first, last + 1)}
