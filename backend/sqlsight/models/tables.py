"""A question's tables, as prompts show them: whole, or not at all."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sqlglot import exp

from sqlsight.execution.connection import connect
from sqlsight.execution.schema import Schema, Table, read_schema
from sqlsight.models.exchange import TooLargeError, UnsuitableError
from sqlsight.sql.parsing import parse_query
from sqlsight.sql.quoting import identifier
from sqlsight.tables.frames import read_frame

MAX_CELLS = 100_000


class Grid(NamedTuple):
    name: str
    columns: tuple[str, ...]
    rows: Sequence[Sequence[object]]
    """Of plain values; None is a missing one."""


@dataclass(frozen=True, eq=False)
class Tables:
    """Shared by the questions that it serves, so that each file is read once."""

    name: str
    path: Path

    @property
    def grids(self) -> tuple[Grid, ...]:
        if self._grids is None:
            raise TooLargeError(f"{self.name} has over {MAX_CELLS:,} cells, the most that a prompt may hold")
        return self._grids

    @property
    def grid(self) -> Grid:
        if len(self.grids) != 1:
            raise UnsuitableError(f"it is about {len(self.grids)} tables, and only one can be shown")
        return self.grids[0]

    @cached_property
    def _grids(self) -> tuple[Grid, ...] | None:
        return self._read_grids()

    def _read_grids(self) -> tuple[Grid, ...] | None:
        raise NotImplementedError


class Outline(NamedTuple):
    dtypes: dict[str, str]
    cells: int


class TableFile(Tables):
    """The one table of a table-QA question, as code would see it."""

    @cached_property
    def outline(self) -> Outline:
        frame = read_frame(self.path)
        return Outline({str(name): str(dtype) for name, dtype in frame.dtypes.items()}, frame.size)

    def _read_grids(self) -> tuple[Grid, ...] | None:
        import pandas as pd

        frame = read_frame(self.path)
        if frame.size > MAX_CELLS:
            return None
        # By column, since rows would make floats of integers, and add digits to a float32.
        columns = [
            [None if pd.isna(cell) is True else _plain(cell) for cell in column.array]
            for _, column in frame.items()
        ]
        return (Grid(self.name, tuple(map(str, frame.columns)), list(zip(*columns, strict=True))),)


@dataclass(frozen=True, eq=False)
class SqliteTables(Tables):
    """Some of a database's tables."""

    tables: tuple[Table, ...]

    def _read_grids(self) -> tuple[Grid, ...] | None:
        grids, room = [], MAX_CELLS
        with closing(connect(self.path)) as connection:
            for table in self.tables:
                width, every_row = len(table.columns), f"SELECT * FROM {identifier(table.name)}"
                try:
                    rows = connection.execute(every_row).fetchmany(room // width + 1)
                except sqlite3.DatabaseError as error:
                    raise UnsuitableError(f"{self.name}.{table.name} cannot be read: {error}") from None
                room -= len(rows) * width
                if room < 0:
                    return None
                names = tuple(column.name for column in table.columns)
                grids.append(Grid(table.name, names, [tuple(map(_plain, row)) for row in rows]))
        return tuple(grids)


@dataclass(frozen=True, eq=False)
class SqliteFile:
    name: str
    path: Path
    _parts: dict[tuple[Table, ...], SqliteTables] = field(default_factory=dict)

    @cached_property
    def schema(self) -> Schema:
        return read_schema(self.path)

    def read_by(self, sql: str) -> SqliteTables:
        """All its tables, where the query names none of them."""
        query = parse_query(sql)
        named = {table.name.lower() for table in query.find_all(exp.Table)} if query else set()
        tables = tuple(it for it in self.schema.tables if it.name.lower() in named) or self.schema.tables
        return self._parts.setdefault(tables, SqliteTables(self.name, self.path, tables))


def _plain(cell: object) -> object:
    if isinstance(cell, bytes):
        return f"({len(cell):,} bytes)"
    if isinstance(cell, str):
        return cell.encode(errors="replace").decode()
    if getattr(cell, "ndim", 0):
        return cell.tolist()  # type: ignore[attr-defined]
    return cell
