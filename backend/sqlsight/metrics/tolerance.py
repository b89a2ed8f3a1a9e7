"""Numbers that are within 1e-9 of each other, relatively, made equal so that rows can be hashed."""

from collections.abc import Iterable, Sequence, Set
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


def close_numbers(distinct: Set[Any], cells: Iterable[object]) -> dict[object, object]:
    """Maps each number that has close ones to the smallest of its group. `cells` tells 1 from 1.0.

    Closeness is not transitive, so groups grow from the narrowest gaps, and never span more than the
    tolerance or hold two integers.
    """
    numbers = _candidates(distinct)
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


def _candidates(distinct: Set[Any]) -> list[float]:
    """In order: the finite floats, and the integers that may be close to one."""
    floats = sorted(filter(isfinite, filter(float.__instancecheck__, distinct)))
    if not floats:
        return []
    if max(-floats[0], floats[-1]) < _CLOSE_TO_ONE_INTEGER:
        # As floats, which are exact at this size and sort several times faster than a mixture.
        whole = (distinct & set(map(float.__round__, floats))) - set(filter(float.is_integer, floats))
        return sorted([*floats, *map(float, whole)])
    whole = {it for it in distinct if isinstance(it, int) and -_LARGEST < it < _LARGEST}
    return sorted([*floats, *whole], key=float)
