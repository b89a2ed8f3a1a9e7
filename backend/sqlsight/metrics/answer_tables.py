"""A table that a model wrote as its answer, read as the values that it stands for."""

import re
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Any

from sqlsight.literals import parse_literal
from sqlsight.metrics.answers.printed import unfenced
from sqlsight.records import Row

MAX_LENGTH = 20_000_000
_NUMBER = re.compile(r"[-+]?(?:(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)
_LONGEST_INTEGER = 20
_NULLS = frozenset({"", "null", "none", "nan"})
_BOOLEANS = {"true": 1, "false": 0}


class NotATableError(ValueError):
    pass


def parse_table(text: str) -> list[Row]:
    """A list of rows, as JSON or as Python prints it. A plain list is one column, and a number one cell."""
    if len(text) > MAX_LENGTH:
        raise NotATableError(f"the answer has {len(text):,} characters; the limit is {MAX_LENGTH:,}")
    table = parse_literal(unfenced(text.strip()))
    if isinstance(table, int | float):
        return [(table,)]
    if not isinstance(table, list | tuple):
        raise NotATableError("the answer is not a list of rows")
    rows = [_row(row) for row in table]
    if not all(isinstance(cell, str | int | float | bytes | None) for cell in chain(*rows)):
        raise NotATableError("the answer has a list or an object where a cell should be")
    return rows


def read_like(gold: Sequence[Row], rows: Sequence[Row]) -> list[Row]:
    """Models write every cell as text, so each column is read as the type that the gold has there.

    Columns may come in any order: the type that finds more of the gold's values wins, and where that
    does not tell, the type of the gold's column in the same place.
    """
    known = set(chain(*gold))
    columns = []
    for at, cells in enumerate(zip_longest(*rows)):
        readings = [[_as_text(cell, known) for cell in cells], [_as_number(cell) for cell in cells]]
        if any(at < len(row) and isinstance(row[at], int | float) for row in gold):
            readings.reverse()
        best, other = sorted(readings, key=lambda reading: -sum(map(known.__contains__, reading)))
        # One of SQLite's columns can hold both types.
        columns.append([b if a not in known and b in known else a for a, b in zip(best, other, strict=True)])
    return [tuple(column[at] for column in columns[: len(row)]) for at, row in enumerate(rows)]


def _row(row: Any) -> Row:
    if isinstance(row, dict):
        return tuple(row.values())
    return tuple(row) if isinstance(row, list | tuple) else (row,)


def _as_text(cell: object, known: set[object]) -> object:
    if cell is None or isinstance(cell, bytes):
        return cell
    text = str(cell)
    if text in known:
        return text
    return None if text.strip().lower() in _NULLS else text.strip()


def _as_number(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = cell.strip().lower()
    if not _NUMBER.fullmatch(text):
        return None if text in _NULLS else _BOOLEANS.get(text, cell)
    text = text.replace(",", "")
    return int(text) if text.lstrip("+-").isdigit() and len(text) <= _LONGEST_INTEGER else float(text)
