"""A real database as the generator knows it. Only a sample is read, so its size does not matter."""

import marshal
import re
import sqlite3
from contextlib import closing, suppress
from functools import lru_cache
from math import prod
from typing import NamedTuple

from sqlsight.execution.connection import connect
from sqlsight.execution.generated.blueprint import Blueprint, Field, Link
from sqlsight.execution.generated.domains import Domain, spread, writable
from sqlsight.records import Database, Row
from sqlsight.sql.quoting import identifier

_STRETCHES = 8
_ROWS_PER_STRETCH = 250
_BYTES_PER_STRETCH = 1_000_000
_EXAMPLES = 40
_LOOKUP_STEPS = 1_000_000
_VALUES_LOOKED_UP = 500
# Rows without a repeat.
_ROWS_THAT_MAKE_TEXT_A_KEY = 20
_ROWS_THAT_MAKE_ANYTHING_A_KEY = 200
_BY_CHANCE = 0.05
_IDENTIFIER = re.compile(
    r"(id|code|key|no|num|number|sku|isbn|ssn|phone|rank)$|mail|url|login|user.?name", re.IGNORECASE
)
_LABEL = re.compile(r"name|title|slug|abbrev|descr", re.IGNORECASE)
_PART_OF_A_NAME = re.compile(r"(^[fl]|first|last|middle|sur|given|family).?name", re.IGNORECASE)
_OF_A_PERSON = re.compile(r"^(age|sex|gender)$|birth", re.IGNORECASE)


class Sample(NamedTuple):
    examples: list[Row]
    domains: dict[str, Domain]
    repeats_rows: bool


class Original:
    def __init__(self, database: Database) -> None:
        self._path = database.path
        with closing(connect(self._path)) as connection:
            self.blueprint = Blueprint(connection, database.foreign_keys or ())
        self._samples: dict[str, Sample] = {}
        self._inclusions: dict[tuple[Field, Field], bool] = {}

    def sample(self, table: str) -> Sample:
        if table not in self._samples:
            columns = self.blueprint.tables[table.lower()].columns
            with closing(connect(self._path)) as connection:
                rows = _read_sample(connection, table, ", ".join(map(identifier, columns)))
            domains = {
                name: Domain(name, declared, [row[at] for row in rows])
                for at, (name, declared) in enumerate(columns.items())
            }
            examples = [tuple(map(writable, row)) for row in spread(rows, _EXAMPLES)]
            self._samples[table] = Sample(examples, domains, len(set(rows)) < len(rows))
        return self._samples[table]

    def domain(self, field: Field) -> Domain:
        return self.sample(field.table).domains[field.name]

    def is_key(self, field: Field) -> bool:
        """Whether repeats would be implausible. In a few rows, most columns lack them by chance."""
        table = self.blueprint.tables[field.table.lower()]
        if field.name in table.unique:
            return True
        domain, links = self.domain(field), self.blueprint.links
        if domain.repeats:
            return False
        if any(Field(it.parent, it.targets[0]) == field for it in links if len(it.targets) == 1):
            return True
        # Part of a primary key repeats, or the rest would not be needed.
        if field.name in table.primary or (domain.nullable and not domain.sampled):
            return False
        for link in links:
            if link.table == field.table and field.name in link.columns:
                parents = max(self._rows_of(link), domain.sampled)
                return prod(1 - taken / parents for taken in range(domain.sampled)) < _BY_CHANCE
        if _IDENTIFIER.search(field.name):
            return True
        if domain.is_measure or _PART_OF_A_NAME.search(field.name):
            return domain.sampled >= _ROWS_THAT_MAKE_ANYTHING_A_KEY
        is_label = _LABEL.search(field.name) or field.table.lower().startswith(field.name.lower())
        has_namesakes = field.name.lower() == "name" and any(map(_OF_A_PERSON.search, table.columns))
        return (bool(is_label) and not has_namesakes) or domain.sampled >= _ROWS_THAT_MAKE_TEXT_A_KEY

    def refers_to(self, field: Field, target: Field) -> bool:
        """Whether it behaves as a foreign key, declared or not."""
        if (field, target) not in self._inclusions:
            self._inclusions[field, target] = self.is_key(target) and self._is_within(field, target)
        return self._inclusions[field, target]

    def _rows_of(self, link: Link) -> int:
        return max(it.sampled for it in self.sample(link.parent).domains.values())

    def _is_within(self, field: Field, target: Field) -> bool:
        values = list(map(writable, spread(self.domain(field).seen, _VALUES_LOOKED_UP)))
        lookup = (
            f"SELECT count(DISTINCT {identifier(target.name)}) FROM {identifier(target.table)} "
            f"WHERE {identifier(target.name)} IN ({', '.join('?' * len(values))})"
        )
        with closing(connect(self._path)) as connection, suppress(sqlite3.OperationalError):
            connection.set_progress_handler(lambda: True, _LOOKUP_STEPS)
            return 0 < len(values) <= int(connection.execute(lookup, values).fetchone()[0])
        return True  # Too slow to find out, and keeping a key too many refutes nothing unfairly.


def original_of(database: Database) -> Original:
    """Batches of one database share it."""
    status = database.path.stat()
    return _remembered(database, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=4)
def _remembered(database: Database, *_version: int) -> Original:
    return Original(database)


def _read_sample(connection: sqlite3.Connection, table: str, columns: str) -> list[Row]:
    """Stretches from all over the table, since rows are often stored in some order."""
    source = f"FROM {identifier(table)} NOT INDEXED"
    try:
        first, last = (
            connection.execute(f"SELECT {it}(_rowid_) FROM {identifier(table)}").fetchone()[0] or 0
            for it in ("min", "max")
        )
    except sqlite3.OperationalError:  # WITHOUT ROWID
        first = last = 0
    if first == last:
        return _first_rows(connection.execute(f"SELECT {columns} {source}"), _STRETCHES)
    length, rows = (last - first) // _STRETCHES + 1, []
    for start in range(first, last + 1, length):
        stretch = f"SELECT {columns} {source} WHERE _rowid_ BETWEEN {start} AND {start + length - 1}"
        rows += _first_rows(connection.execute(stretch), 1)
    return rows


def _first_rows(cursor: sqlite3.Cursor, stretches: int) -> list[Row]:
    rows, size = [], 0
    with closing(cursor):
        for row in cursor:
            rows.append(row)
            size += len(marshal.dumps(row))
            if len(rows) == stretches * _ROWS_PER_STRETCH or size > stretches * _BYTES_PER_STRETCH:
                break
    return rows
