"""A database as CREATE TABLE statements, with a few of each column's values."""

import json
import re
import sqlite3
from contextlib import closing
from functools import lru_cache

from sqlsight.execution.schema import Table, sample_rows
from sqlsight.models.tables import SqliteFile
from sqlsight.sql.quoting import identifier

SAMPLE_ROWS = 3


@lru_cache(maxsize=256)
def describe_database(database: SqliteFile) -> str:
    return "\n".join(_describe_table(database, table) for table in database.schema.tables)


def _describe_table(database: SqliteFile, table: Table) -> str:
    lines, rows = [], sample_rows(database.path, table.name, SAMPLE_ROWS)
    for at, column in enumerate(table.columns):
        values = dict.fromkeys(row[at] for row in rows if row[at] is not None)
        shown = ", ".join(_shown(str(value), column.type) for value in values)
        comment = f" -- e.g. {shown}" if values else ""
        lines.append((f"{_name(column.name)} {column.type}".rstrip(), comment))
    if key := [_name(column.name) for column in table.columns if column.primary_key]:
        lines.append((f"PRIMARY KEY ({', '.join(key)})", ""))
    lines += [
        (f"FOREIGN KEY ({_name(column)}) REFERENCES {_name(target)} ({_name(target_column)})", "")
        for source, column, target, target_column in database.schema.foreign_keys
        if source == table.name
    ]
    body = "".join(
        f"  {line}{',' if number < len(lines) else ''}{comment}\n"
        for number, (line, comment) in enumerate(lines, 1)
    )
    return f"CREATE TABLE {_name(table.name)} (\n{body});"


def _shown(value: str, declared: str) -> str:
    """On one line, so that it stays inside its comment."""
    is_number = re.fullmatch(r"-?\d+(\.\d+)?", value) and not re.search("CHAR|CLOB|TEXT", declared.upper())
    return value if is_number else json.dumps(value, ensure_ascii=False)


def _name(name: str) -> str:
    """Quoted only where it must be, since models copy what they see."""
    if re.fullmatch(r"[A-Za-z_]\w*", name):
        with closing(sqlite3.connect(":memory:")) as connection:
            try:
                if connection.execute(f'SELECT {name} FROM (SELECT 7 AS "{name}")').fetchone() == (7,):
                    return name
            except sqlite3.OperationalError:
                pass
    return identifier(name)
