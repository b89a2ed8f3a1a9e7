"""What a generated database must keep of a real one: its definitions and its keys."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sqlsight.execution.schema import key_columns
from sqlsight.records import ForeignKey
from sqlsight.sql.lexer import tokenize


class Field(NamedTuple):
    """A column, named as the schema writes it."""

    table: str
    name: str


class Link(NamedTuple):
    """A foreign key of one or more columns."""

    table: str
    columns: tuple[str, ...]
    parent: str
    targets: tuple[str, ...]


class Shape(NamedTuple):
    """A table."""

    name: str
    statements: tuple[str, ...]
    """Its definition, and those of its unique indexes."""
    columns: dict[str, str]
    """The declared types of those that an INSERT fills."""
    computed: tuple[str, ...]
    unique: frozenset[str]
    """The columns that are declared to be keys on their own."""
    primary: tuple[str, ...]


class Blueprint:
    def __init__(self, connection: sqlite3.Connection, listed_keys: Iterable[ForeignKey]) -> None:
        rows = connection.execute("SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL").fetchall()
        definitions = {name: sql[: tokenize(sql)[-1].end] for kind, name, sql in rows if kind != "trigger"}
        self.views = {name.lower(): definitions[name] for kind, name, _ in rows if kind == "view"}
        self.tables = {
            name.lower(): _shape(connection, name, definitions)
            for kind, name, sql in rows
            if kind == "table" and not name.startswith("sqlite_") and not sql.startswith("CREATE VIRTUAL")
        }
        self.unbuildable = {name.lower() for kind, name, _ in rows if kind == "table"} - self.tables.keys()
        declared = [link for table in self.tables.values() for link in self._declared(connection, table.name)]
        listed = (
            self._link(it.table, [it.column], it.target_table, [it.target_column]) for it in listed_keys
        )
        # A benchmark lists a composite key column by column.
        covered = {(it.table, column) for it in declared if len(it.columns) > 1 for column in it.columns}
        extra = [it for it in listed if it and (it.table, it.columns[0]) not in covered]
        self.links = list(dict.fromkeys(declared + extra))

    def _declared(self, connection: sqlite3.Connection, table: str) -> list[Link]:
        keys = defaultdict(list)
        for key, parent, *pair in key_columns(connection, table):
            keys[key, parent].append(pair)
        links = (
            self._link(table, [it for it, _ in pairs], parent, [it for _, it in pairs])
            for (_, parent), pairs in keys.items()
        )
        return list(filter(None, links))

    def _link(self, table: str, columns: list[str], parent: str, targets: list[str]) -> Link | None:
        """None for a key that names what does not exist, or that leads to itself."""
        source, target = self._spelled(table, columns), self._spelled(parent, targets)
        return Link(*source, *target) if source and target and source != target else None

    def _spelled(self, table: str, columns: list[str]) -> tuple[str, tuple[str, ...]] | None:
        if (shape := self.tables.get(table.lower())) is None:
            return None
        names = {it.lower(): it for it in (*shape.columns, *shape.computed)}
        found = tuple(names[it.lower()] for it in columns if it.lower() in names)
        return (shape.name, found) if len(found) == len(columns) else None


def _shape(connection: sqlite3.Connection, table: str, definitions: dict[str, str]) -> Shape:
    columns = connection.execute(
        "SELECT name, type, pk, hidden FROM pragma_table_xinfo(?)", (table,)
    ).fetchall()
    indexes = connection.execute(
        """SELECT list.name, list.partial, count(*), info.name
           FROM pragma_index_list(?) AS list, pragma_index_info(list.name) AS info
           WHERE list."unique" GROUP BY 1""",
        (table,),
    ).fetchall()
    primary = [name for name, _, place, _ in columns if place]
    unique = [column for _, partial, width, column in indexes if width == 1 and not partial]
    return Shape(
        table,
        (definitions[table], *(definitions[name] for name, *_ in indexes if name in definitions)),
        {name: declared for name, declared, _, hidden in columns if not hidden},
        tuple(name for name, _, _, hidden in columns if hidden),
        frozenset(unique + (primary if len(primary) == 1 else [])),
        tuple(primary),
    )
