"""A table as a file holds it, before its cells are read as numbers or dates."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pyarrow as pa

from sqlsight.errors import InputError

MAX_CELLS = 200_000_000
MAX_COLUMNS = 2_000
BATCH_CELLS = 100_000


@dataclass(slots=True, eq=False)
class RawTable:
    origin: str
    """The file, and the sheet, for messages."""
    names: list[str]
    cells: list[pa.ChunkedArray]
    """By column: text, or the integers, floats or booleans of a format that has types."""
    row_numbers: Sequence[int]
    row_word: str = "row"
    sheet: str | None = None
    true_decimals: set[int] = field(default_factory=set)
    """The columns of text that a program wrote from floats, whose point is no thousands mark."""
    has_nulls: bool = False
    """Whether the format has a missing value of its own, so that no text stands for one."""
    notes: list[str] = field(default_factory=list)


def check_size(origin: object, rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"{origin} has {columns:,} columns; SQLite's limit is {MAX_COLUMNS:,}.")
    if rows * columns > MAX_CELLS:
        raise InputError(f"{origin} passes the limit of {MAX_CELLS:,} cells. Use a part of it.")
