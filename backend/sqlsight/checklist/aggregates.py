"""Aggregates, each in SQL, in words, and as its value for every group."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sqlsight.checklist.draw import Draw
from sqlsight.checklist.fields import Field
from sqlsight.tables.encoded import Indexes, Mask

FUNCTIONS = {"AVG": "average", "SUM": "total", "MIN": "lowest", "MAX": "highest"}


class Aggregate(NamedTuple):
    function: str
    fields: tuple[Field, ...]
    """None for COUNT(*), and one otherwise."""

    @property
    def sql(self) -> str:
        return f"{self.function}({self.fields[0].sql if self.fields else '*'})"

    @property
    def words(self) -> str:
        return f"{FUNCTIONS[self.function]} {self.fields[0].quantity}" if self.fields else "number of rows"

    def by_group(self, group: Field, rows: Mask) -> NDArray[np.float64]:
        """In ascending order."""
        codes = group.codes[rows]
        sizes = np.bincount(codes)
        totals = sizes.astype(np.float64)
        if self.fields:
            numbers = self.fields[0].numbers[self.fields[0].codes[rows]]
            if self.function in ("MIN", "MAX"):
                totals[codes] = numbers
                (np.minimum if self.function == "MIN" else np.maximum).at(totals, codes, numbers)
            else:
                totals = np.bincount(codes, numbers) / (np.maximum(sizes, 1) if self.function == "AVG" else 1)
        return np.sort(totals[sizes > 0])


def of_number(draw: Draw, functions: tuple[str, ...] = tuple(FUNCTIONS)) -> Aggregate:
    function = draw.in_turn(functions)
    if function in ("MIN", "MAX"):
        return Aggregate(function, (draw.measure(),))
    field = draw.amount()
    return Aggregate(function if field.is_additive else "AVG", (field,))


def any_aggregate(draw: Draw, functions: tuple[str, ...] = tuple(FUNCTIONS)) -> Aggregate:
    return Aggregate("COUNT", ()) if draw.in_turn((True, False, False)) else of_number(draw, functions)


def clearly_apart(one: float, other: float) -> bool:
    """Whether they differ by more than the order of adding floats could explain."""
    return abs(one - other) > 1e-6 * max(abs(one), abs(other), 1e-3)


def combinations(fields: list[Field], rows: Mask) -> Indexes:
    """A number for each row, the same where all the fields are, and in the order that they sort in."""
    combined = np.zeros(np.count_nonzero(rows), np.int64)
    for at, field in enumerate(fields):
        if at > 1:
            combined = distinct_numbers(combined).searchsorted(combined)
        combined = combined * (len(field.column.values) + 1) + field.codes[rows] + 1
    return combined


def count_distinct(fields: list[Field], rows: Mask) -> int:
    return len(distinct_numbers(combinations(fields, rows)))


def distinct_numbers(numbers: Indexes) -> Indexes:
    """In linear time, where they are not spread too thinly to count."""
    if numbers.max(initial=0) <= 8 * len(numbers):
        return np.flatnonzero(np.bincount(numbers))
    ordered = np.sort(numbers)
    return ordered[np.diff(ordered, prepend=-1) > 0]
