"""What a database holds: its tables, columns and keys."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.execution.connection import connect
from sqlsight.records import ForeignKey
from sqlsight.sql.quoting import identifier

SAMPLE_CELL_LENGTH = 80
_SAMPLE_STEPS = 10_000_000


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    type: str
    primary_key: bool


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    columns: tuple[Column, ...]


@dataclass(frozen=True, slots=True)
class Schema:
    tables: tuple[Table, ...]
    """Views included, in the order they were created."""
    foreign_keys: tuple[ForeignKey, ...]
    system_tables: tuple[Table, ...]
    """SQLite's own, such as sqlite_sequence. Models do query them."""


def read_schema(path: Path) -> Schema:
    with _reading(path) as connection:
        names = connection.execute(
            "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')"
        ).fetchall()
        tables = tuple(Table(name, columns) for (name,) in names if (columns := _columns(connection, name)))
        keys = tuple(key for table in tables for key in _foreign_keys(connection, table.name))
    system = tuple(table for table in tables if table.name.startswith("sqlite_"))
    return Schema(tuple(table for table in tables if table not in system), keys, system)


def sample_rows(path: Path, table: str, limit: int) -> list[tuple[str | None, ...]]:
    """No rows from a view that fails, or that is too slow to be worth a glance."""
    with _reading(path) as connection:
        connection.set_progress_handler(lambda: True, _SAMPLE_STEPS)
        try:
            rows = connection.execute(f"SELECT * FROM {identifier(table)} LIMIT ?", (limit,)).fetchall()
        except sqlite3.OperationalError:
            return []
    return [tuple(map(shown_cell, row)) for row in rows]


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(connect(path)) as connection:
            yield connection
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path} cannot be read as an SQLite database: {error}.") from error


def _columns(connection: sqlite3.Connection, table: str) -> tuple[Column, ...]:
    """Empty for a broken view, or a virtual table whose module is absent; the rest stays usable."""
    try:
        rows = connection.execute(
            "SELECT name, type, pk FROM pragma_table_xinfo(?) WHERE hidden != 1", (table,)
        ).fetchall()
    except sqlite3.OperationalError:
        return ()
    return tuple(Column(name, declared, bool(position)) for name, declared, position in rows)


def key_columns(connection: sqlite3.Connection, table: str) -> list[tuple[int, str, str, str]]:
    """For each column of each foreign key: the key's number, its parent, the column and its target, or ""."""
    # A key that names no target column refers to the target's primary key.
    return connection.execute(
        """SELECT id, "table", "from", coalesce(
             "to", (SELECT name FROM pragma_table_info(k."table") WHERE pk = k.seq + 1), '')
           FROM pragma_foreign_key_list(?) AS k ORDER BY id, seq""",
        (table,),
    ).fetchall()


def _foreign_keys(connection: sqlite3.Connection, table: str) -> list[ForeignKey]:
    rows = key_columns(connection, table)
    return [ForeignKey(table, column, parent, target) for _, parent, column, target in rows if target]


def shown_cell(cell: object) -> str | None:
    if cell is None:
        return None
    if isinstance(cell, bytes):
        return f"({len(cell):,} bytes)"
    text = str(cell).encode(errors="surrogateescape").decode(errors="replace")
    return text if len(text) <= SAMPLE_CELL_LENGTH else text[: SAMPLE_CELL_LENGTH - 1] + "…"
