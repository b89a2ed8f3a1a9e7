"""A user's SQLite file, which is only read: its values are tested as they are stored."""

import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sqlsight.errors import InputError
from sqlsight.execution import schema
from sqlsight.execution.connection import connect
from sqlsight.progress import Progress
from sqlsight.records import ForeignKey
from sqlsight.sql.quoting import identifier
from sqlsight.tables.encoded import Column, Link, Source, Table, encode, every, matches
from sqlsight.tables.files.raw import BATCH_CELLS, check_size
from sqlsight.tables.kinds import PLAIN_NUMBER


def read_sqlite(path: Path, name: str, progress: Progress) -> Source:
    declared = schema.read_schema(path)
    try:
        with closing(connect(path)) as connection:
            ordinary = _ordinary_tables(connection)
            tables = [_table(connection, path, it, progress) for it in declared.tables if it.name in ordinary]
            links = [link for key in declared.foreign_keys if (link := _link(tables, key))]
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path} cannot be read as an SQLite database: {error}.") from None
    if not tables:
        raise InputError(f"{path} has no tables.")
    return Source(name, tables, links, path.resolve())


def drop_unsound_links(source: Source) -> None:
    """Affinities and collations can make SQLite join other rows than equal values would."""
    if source.path is None:
        return
    with closing(connect(source.path)) as connection:
        for link in list(source.links):
            count = (
                f"SELECT count(*) FROM {identifier(link.child.name)} AS a "
                f"JOIN {identifier(link.parent.name)} AS b "
                f"ON a.{identifier(link.column.name)} = b.{identifier(link.target.name)}"
            )
            if connection.execute(count).fetchone()[0] != link.matched:
                source.links.remove(link)
                link.column.notes.append(f"Not joined to {link.parent.name}, whose key is spelt differently")


def _ordinary_tables(connection: sqlite3.Connection) -> set[str]:
    """Not views, which can take any time to run, nor virtual tables and the tables behind them."""
    rows = connection.execute("SELECT name, rootpage FROM sqlite_master WHERE type = 'table'").fetchall()
    virtual = tuple(f"{name}_" for name, page in rows if not page)
    return {name for name, page in rows if page and not name.startswith(virtual)}


class _Collector:
    """One column's cells, for as long as they are all numbers or all text."""

    def __init__(self) -> None:
        self.chunks: list[pa.Array] | None = []
        self.missing = [np.empty(0, np.bool_)]
        self.bytes = 0

    def add(self, cells: tuple[object, ...]) -> None:
        try:
            chunk = pa.array(cells)
            self.missing.append(chunk.is_null().to_numpy(zero_copy_only=False))
            self.bytes += chunk.nbytes
        except (pa.ArrowException, UnicodeEncodeError):
            chunk = None
            self.missing.append(np.array([cell is None for cell in cells]))
            self.bytes += sum(len(cell) if isinstance(cell, str | bytes) else 8 for cell in cells)
        if chunk is None or pa.types.is_binary(chunk.type):
            self.chunks = None
        elif self.chunks is not None:
            self.chunks.append(chunk)

    def column(self, name: str) -> Column:
        types = {str(chunk.type) for chunk in self.chunks or ()} - {"null"}
        if self.chunks is None or ("string" in types and len(types) > 1):
            return self.opaque(name, "Holds BLOBs, mixed types or invalid text")
        common = pa.type_for_alias(min(types, default="string"))
        cells = pa.chunked_array([chunk.cast(common, safe=False) for chunk in self.chunks], common)
        return Column(name, *encode(pc.add(cells, 0.0) if "double" in types else cells))

    def opaque(self, name: str, cause: str) -> Column:
        codes = -np.concatenate(self.missing).astype(np.int8)
        notes = [f"{cause}, so it is shown but never compared"]
        return Column(name, pa.array([], pa.large_string()), codes, opaque_bytes=self.bytes, notes=notes)


def _table(connection: sqlite3.Connection, path: Path, declared: schema.Table, progress: Progress) -> Table:
    name, width = identifier(declared.name), len(declared.columns)
    (rows,) = connection.execute(f"SELECT count(*) FROM {name}").fetchone()
    check_size(f"{path}, table {declared.name!r}", rows, width)
    collectors, done = [_Collector() for _ in declared.columns], 0
    cursor = connection.execute(f"SELECT * FROM {name}")
    while batch := cursor.fetchmany(BATCH_CELLS // width):
        progress(f"Reading {declared.name}", done, rows)
        done += len(batch)
        for collector, cells in zip(collectors, zip(*batch, strict=True), strict=True):
            collector.add(cells)
    columns = []
    for each in declared.columns:
        collector = collectors.pop(0)
        column = collector.column(each.name)
        if column.is_text and not _compares_exactly(connection, name, column):
            column = collector.opaque(each.name, "Its collation treats different values as one")
        elif column.is_text and len(column.values) and every(matches(column.values, PLAIN_NUMBER)):
            column.notes.append("Numbers stored as text, so never compared as numbers")
        columns.append(column)
    keys = [column for column, each in zip(columns, declared.columns, strict=True) if each.primary_key]
    has_key = len(keys) == 1 and keys[0].is_unique and not keys[0].missing
    return Table(declared.name, columns, keys[0] if has_key else None)


def _compares_exactly(connection: sqlite3.Connection, table: str, column: Column) -> bool:
    # A compound query takes the collation of its first column.
    probe = f"SELECT {identifier(column.name)} FROM {table} WHERE 0 UNION VALUES ('a'), ('A'), ('a ')"
    try:
        if len(connection.execute(probe).fetchall()) == 3:
            return True
    except sqlite3.OperationalError:
        return False
    return len(pc.unique(pc.ascii_lower(pc.utf8_rtrim(column.values, " ")))) == len(column.values)


def _link(tables: list[Table], key: ForeignKey) -> Link | None:
    columns = {(table.name.lower(), it.name.lower()): (table, it) for table in tables for it in table.columns}
    child = columns.get((key.table.lower(), key.column.lower()))
    parent = columns.get((key.target_table.lower(), key.target_column.lower()))
    if not (child and parent and parent[1].is_unique):
        return None
    link = Link(*child, *parent)
    return link if link.matched else None
