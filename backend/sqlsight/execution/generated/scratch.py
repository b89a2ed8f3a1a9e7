"""A database in memory that is filled again and again, and that untrusted queries can only read."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic

from sqlsight.execution.connection import with_usual_dialect
from sqlsight.execution.generated.blueprint import Link, Shape
from sqlsight.execution.generated.script import Contents
from sqlsight.execution.runner import QueryError, Table
from sqlsight.records import Row
from sqlsight.sql.quoting import identifier

_MOST_SECONDS = 30
_STEPS_PER_TICK = 500
_TICKS_PER_QUERY = 1_000
_MOST_CELLS = 10_000
_MOST_PROGRAM_CELLS = 1_000_000
_LONGEST_VALUE = 20_000


class Scratch:
    """Limits count steps, so that no verdict depends on the machine. The clock is a last resort."""

    def __init__(self, script: str, tables: Sequence[Shape], links: Iterable[Link]) -> None:
        self._tables, self.deadline = tables, monotonic() + _MOST_SECONDS
        self._orphan_deletions = list(map(_orphan_deletion, links))
        self._insertions = {it.name: _insertion(it) for it in tables}
        self._held: dict[str, Sequence[Row]] = {}
        self._trusted, self._is_select, self._ticks = True, False, 0
        self.connection = with_usual_dialect(sqlite3.connect(":memory:", isolation_level=None))
        self.connection.text_factory = partial(str, encoding="utf-8", errors="surrogateescape")
        self.connection.executescript(f"BEGIN;\n{script}")
        self.connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        self.connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
        self.connection.set_authorizer(self._authorize)
        self.connection.set_progress_handler(self._should_stop, _STEPS_PER_TICK)

    def close(self) -> None:
        self.connection.close()

    def fill(self, contents: Contents) -> None:
        """SQLite leaves out the rows that break a table's own constraints."""
        self._trusted = True
        for table, rows in contents.items():
            if self._held.get(table) is not rows:
                self._held[table] = rows
                self.connection.execute(f"DELETE FROM {identifier(table)}")
                with suppress(sqlite3.DatabaseError):
                    self.connection.executemany(self._insertions[table], rows)

    def settle(self) -> Contents:
        """Deletes the rows that break a foreign key, and tells what is left."""
        self._trusted = True
        self._held.clear()
        while sum(self.connection.execute(it).rowcount for it in self._orphan_deletions):
            pass
        return {
            it.name: self.connection.execute(
                f"SELECT {', '.join(map(identifier, it.columns))} FROM {identifier(it.name)} NOT INDEXED"
            ).fetchall()
            for it in self._tables
        }

    def run(self, path: Path, sql: str, max_rows: int | None = None) -> Table:
        """Stands in for a `QueryRunner`, whatever the file."""
        return self.query(sql)

    def query(self, sql: str, most_cells: int = _MOST_CELLS) -> Table:
        if monotonic() > self.deadline:
            raise TimeoutError
        self._trusted, self._is_select, self._ticks = False, False, 0
        cursor = self.connection.cursor()
        try:
            width = len(cursor.execute(sql).description or [None])
            rows = cursor.fetchmany(most_cells // width)
        except (sqlite3.Error, ValueError, MemoryError) as error:
            raise QueryError("error", str(error)) from None
        finally:
            cursor.close()
        if len(rows) == most_cells // width:
            raise QueryError("too_large", "the result is too large")
        return Table(width, rows, 0)

    def program(self, sql: str) -> list[Row] | None:
        """What SQLite compiles it to, in which spelling and aliases have no part. None if it is not valid."""
        with suppress(QueryError):
            return self.query(f"EXPLAIN {sql}", _MOST_PROGRAM_CELLS).rows
        return None

    def _authorize(self, action: int, *_: str | None) -> int:
        self._is_select = self._is_select or action == sqlite3.SQLITE_SELECT
        return sqlite3.SQLITE_OK if self._trusted or self._is_select else sqlite3.SQLITE_DENY

    def _should_stop(self) -> bool:
        self._ticks += 1
        return not self._trusted and (self._ticks > _TICKS_PER_QUERY or monotonic() > self.deadline)


def _insertion(table: Shape) -> str:
    return f"INSERT OR IGNORE INTO {identifier(table.name)} VALUES ({', '.join('?' * len(table.columns))})"


def _orphan_deletion(link: Link) -> str:
    # The plus sign gives the comparison the parent's affinity, as SQLite's own check does.
    filled = " AND ".join(f"child.{identifier(it)} NOT NULL" for it in link.columns)
    same = " AND ".join(
        f"parent.{identifier(target)} = +child.{identifier(column)}"
        for column, target in zip(link.columns, link.targets, strict=True)
    )
    return (
        f"DELETE FROM {identifier(link.table)} AS child WHERE {filled} "
        f"AND NOT EXISTS (SELECT 1 FROM {identifier(link.parent)} AS parent WHERE {same})"
    )
