"""Tables in memory, encoded so that a test's result can be sized and checked without running it."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from sqlsight.tables.options import Kind

Indexes = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


def encode(cells: pa.Array | pa.ChunkedArray) -> tuple[pa.Array, Indexes]:
    """The distinct values in ascending order, and each cell's place among them; -1 for NULL."""
    if pa.types.is_string(cells.type) or pa.types.is_null(cells.type):
        cells = cells.cast(pa.large_string())
    values = pc.unique(cells).drop_null().sort()
    return values, places(cells, values)


def places(cells: pa.Array | pa.ChunkedArray, values: pa.Array) -> Indexes:
    found: Indexes = pc.index_in(cells, value_set=values, skip_nulls=True).fill_null(-1).to_numpy()
    return found.astype(np.min_scalar_type(-len(values) - 2))


def look_up(table: Indexes, indexes: Indexes) -> Indexes:
    """`table[indexes]`, in which -1 stays -1."""
    return np.append(table, table.dtype.type(-1))[indexes]


def every(flags: pa.Array) -> bool:
    return bool(pc.all(flags, min_count=0).as_py())


def matches(texts: pa.Array, pattern: str) -> pa.Array:
    return pc.match_substring_regex(texts, f"^(?:{pattern})$")


@dataclass(eq=False)
class Column:
    name: str
    values: pa.Array
    """Integers, floats or text, as `encode` gives them."""
    codes: Indexes
    kind: Kind = "text"
    spelt_true: bool = False
    """Its 1 and 0 were true and false in the file."""
    opaque_bytes: int | None = None
    """Set where the values cannot be compared and are not kept. Such a column is only ever shown."""
    notes: list[str] = field(default_factory=list)
    doubt: str | None = None
    choices: tuple[str, ...] = ()

    @property
    def is_text(self) -> bool:
        return bool(pa.types.is_large_string(self.values.type))

    @property
    def is_integer(self) -> bool:
        return bool(pa.types.is_integer(self.values.type))

    @property
    def is_opaque(self) -> bool:
        return self.opaque_bytes is not None

    @cached_property
    def counts(self) -> Indexes:
        return np.bincount(self.codes[self.codes >= 0], minlength=len(self.values))

    @cached_property
    def filled(self) -> int:
        return int(np.count_nonzero(self.codes >= 0))

    @property
    def missing(self) -> int:
        return len(self.codes) - self.filled

    @property
    def is_unique(self) -> bool:
        """No value comes twice; some may be missing."""
        return not self.is_opaque and 0 < self.filled == len(self.values)

    @cached_property
    def mean_bytes(self) -> float:
        if self.opaque_bytes is not None:
            return self.opaque_bytes / max(self.filled, 1)
        if not self.is_text:
            return 8.0
        return float(pc.binary_length(self.values).to_numpy() @ self.counts) / max(self.filled, 1)

    def value(self, code: int) -> Any:
        return self.values[code].as_py()


@dataclass(eq=False)
class Table:
    name: str
    columns: list[Column]
    key: Column | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def rows(self) -> int:
        return len(self.columns[0].codes)


@dataclass(eq=False)
class Link:
    """A foreign key. The target is unique, so a join never has more rows than the child."""

    child: Table
    column: Column
    parent: Table
    target: Column

    @cached_property
    def parent_rows(self) -> Indexes:
        """For each row of the child, the row that it refers to, or -1."""
        own, theirs = self.column.values, self.target.values
        if own.type != theirs.type:
            own, theirs = own.cast(pa.large_string()), theirs.cast(pa.large_string())
        row_of_value = np.argsort(self.target.codes)[self.target.missing :].astype(np.int32)
        return look_up(look_up(row_of_value, places(own, theirs)), self.column.codes)

    @cached_property
    def matched(self) -> int:
        return int(np.count_nonzero(self.parent_rows >= 0))

    @cached_property
    def parents_used(self) -> int:
        return int(np.count_nonzero(np.bincount(self.parent_rows[self.parent_rows >= 0])))


@dataclass(eq=False)
class Source:
    """One database."""

    name: str
    tables: list[Table]
    links: list[Link] = field(default_factory=list)
    path: Path | None = None
    """The user's SQLite file. None where the database is still to be written."""
