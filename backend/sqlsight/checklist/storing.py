"""Writes tables as a new SQLite database, with their keys declared."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import pyarrow as pa

from sqlsight.errors import InputError
from sqlsight.progress import Progress
from sqlsight.sql.quoting import identifier
from sqlsight.tables.encoded import Column, Link, Source, Table

_BATCH_CELLS = 200_000


def store(source: Source, path: Path, progress: Progress) -> None:
    try:
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            for table in source.tables:
                connection.execute(_definition(table, source.links))
                _fill(connection, table, progress)
    except sqlite3.OperationalError as error:
        raise InputError(f"{path} cannot be written: {error}.") from None


def _definition(table: Table, links: Sequence[Link]) -> str:
    parts = [
        f"{identifier(column.name)} {_type(column)}{' PRIMARY KEY' if column is table.key else ''}"
        for column in table.columns
    ]
    for column in table.columns:
        if column is not table.key and any(link.target is column for link in links):
            parts.append(f"UNIQUE ({identifier(column.name)})")
    parts += [
        f"FOREIGN KEY ({identifier(link.column.name)}) "
        f"REFERENCES {identifier(link.parent.name)} ({identifier(link.target.name)})"
        for link in links
        if link.child is table
    ]
    return f"CREATE TABLE {identifier(table.name)} (\n  " + ",\n  ".join(parts) + "\n)"


def _type(column: Column) -> str:
    return "TEXT" if column.is_text else "INTEGER" if column.is_integer else "REAL"


def _fill(connection: sqlite3.Connection, table: Table, progress: Progress) -> None:
    insert = f"INSERT INTO {identifier(table.name)} VALUES ({', '.join('?' * len(table.columns))})"
    step = _BATCH_CELLS // len(table.columns)
    for start in range(0, table.rows, step):
        progress(f"Storing {table.name}", start, table.rows)
        batch = [_cells(column, slice(start, start + step)) for column in table.columns]
        connection.executemany(insert, zip(*batch, strict=True))


def _cells(column: Column, rows: slice) -> list[object]:
    codes = column.codes[rows]
    if len(column.values) < len(codes):
        return list(map([*column.values.to_pylist(), None].__getitem__, codes.tolist()))
    return list(column.values.take(pa.array(codes, mask=codes < 0)).to_pylist())
