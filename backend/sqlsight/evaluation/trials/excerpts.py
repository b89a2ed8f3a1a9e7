"""As much of two results as a person can read: what differs first, with true counts."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from time import monotonic

from sqlsight.evaluation.rules.base import AnswerKey
from sqlsight.execution.runner import Table
from sqlsight.execution.schema import shown_cell
from sqlsight.metrics.alignment import RowMark, align

MOST_ROWS = 100
"""Of those that differ, and as many again of those that do not."""
MOST_COLUMNS = 40
_SEARCH_SECONDS = 2
_ABSENT = object()
_MISLEADING_TEXT = re.compile(r"[-+.\d]+(e[-+]?\d+)?|null|\s.*|.*\s|", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class ShownColumn:
    name: str
    paired: bool


@dataclass(frozen=True, slots=True)
class ShownRow:
    number: int
    mark: RowMark | None
    cells: list[str | None]


@dataclass(frozen=True, slots=True)
class Excerpt:
    columns: list[ShownColumn]
    rows: list[ShownRow]
    width: int
    length: int | None
    marks: dict[RowMark, int] = field(default_factory=dict)


def excerpt(table: Table, length: int | None) -> Excerpt:
    """The first rows of a result that has nothing to be compared with."""
    table = _rectangular(table)
    columns = [(at, True) for at in range(table.width)]
    return _cut(table, length, columns, range(min(MOST_ROWS, len(table.rows))), [])


def side_by_side(key: AnswerKey, result: Table) -> tuple[Excerpt, Excerpt]:
    """The gold's and the result's. Where order does not count, equal rows are listed in the same order."""
    gold, result = key.gold, _rectangular(result)
    found = align(key.target, gold.rows, result.rows, key.leeway, monotonic() + _SEARCH_SECONDS)
    pairs = found.columns or [(at, at) for at in range(min(gold.width, result.width))]
    same = [(at, place) for at, place in found.partners.items() if found.result_marks[at] == "same"]
    same = sorted(same, key=lambda pair: pair[1])[:MOST_ROWS]

    def side(table: Table, paired: list[int], marks: list[RowMark], equal: list[int]) -> Excerpt:
        columns = [(at, True) for at in paired] + [
            (at, False) for at in range(table.width) if at not in paired
        ]
        # Forgiven repeats must not crowd out the rows that decide the verdict.
        deciding = (at for at, mark in enumerate(marks) if mark not in ("same", "repeat"))
        repeats = (at for at, mark in enumerate(marks) if mark == "repeat")
        chosen = [*islice(chain(deciding, repeats), MOST_ROWS), *equal]
        return _cut(table, len(table.rows), columns, sorted(chosen) if key.ordered else chosen, marks)

    return (
        side(gold, [place for place, _ in pairs], found.gold_marks, [place for _, place in same]),
        side(result, [at for _, at in pairs], found.result_marks, [at for at, _ in same]),
    )


def _cut(
    table: Table,
    length: int | None,
    columns: list[tuple[int, bool]],
    rows: Sequence[int],
    marks: list[RowMark],
) -> Excerpt:
    columns, names = columns[:MOST_COLUMNS], dict(enumerate(table.names))
    return Excerpt(
        [ShownColumn(shown_cell(names.get(at)) or f"column {at + 1}", paired) for at, paired in columns],
        [
            ShownRow(
                row + 1, marks[row] if marks else None, [_cell(table.rows[row][at]) for at, _ in columns]
            )
            for row in rows
        ],
        table.width,
        length,
        dict(Counter(marks)),
    )


def _rectangular(table: Table) -> Table:
    """A model may write rows of unequal length."""
    if all(len(row) == table.width for row in table.rows):
        return table
    return table._replace(rows=[row + (_ABSENT,) * (table.width - len(row)) for row in table.rows])


def _cell(cell: object) -> str | None:
    """Text that would pass for something else is quoted, since '1' is not 1."""
    if cell is _ABSENT:
        return ""
    text = shown_cell(cell)
    return f"'{text}'" if isinstance(cell, str) and _MISLEADING_TEXT.fullmatch(text or "") else text
