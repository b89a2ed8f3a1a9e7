"""The seeded choices from which a category makes one test."""

import re
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from sqlsight.checklist.english import spoken_names
from sqlsight.checklist.fields import Field, fields_of
from sqlsight.sql.quoting import identifier
from sqlsight.tables.encoded import Column, Source, Table

T = TypeVar("T")

# Far enough below the scorer's limits that a checklist is scored in minutes.
MAX_RESULT_CELLS = 500_000
MAX_RESULT_BYTES = 50_000_000
_PLAIN_NAME = re.compile(r"[a-z]+( [a-z]+){0,2}")
_EMPTY_NAMES = ("data", "table", "sample", "export", "sheet", "book")


class Test(NamedTuple):
    question: str
    sql: str


class UnfitError(Exception):
    """These choices give no sound test. The message is the reason shown if no others do."""


class Subject:
    """A table to ask about."""

    def __init__(self, source: Source, table: Table, words: str) -> None:
        self.source, self.table, self.words = source, table, words
        self.sql = identifier(table.name)
        # An export's file name reads badly, and a database's only table needs no name.
        is_nameless = len(source.tables) == 1 and (words in _EMPTY_NAMES or not _PLAIN_NAME.fullmatch(words))
        self.the = "the table" if is_nameless else f"the {words} table"
        self.fields = fields_of(table)
        self.links = [link for link in source.links if link.child is table and link.parent is not table]
        self.neighbours: dict[Table, Subject] = {}

    def field(self, column: Column) -> Field:
        return self.fields[self.table.columns.index(column)]


def subjects_of(source: Source) -> list[Subject]:
    names = spoken_names([table.name for table in source.tables])
    subjects = {table: Subject(source, table, name) for table, name in zip(source.tables, names, strict=True)}
    for subject in subjects.values():
        subject.neighbours = subjects
    return list(subjects.values())


class Draw:
    def __init__(self, subject: Subject, random: Random) -> None:
        self.subject, self.random = subject, random
        self.attempt = 0
        self._rounds: dict[object, list[int]] = {}

    def one(self, choices: Iterable[T], lack: str) -> T:
        options = list(choices)
        require(options, lack)
        return self.random.choice(options)

    def in_turn(self, choices: Sequence[T]) -> T:
        """Every choice comes up once before any comes up again."""
        left = self._rounds.setdefault(tuple(choices), [])
        left += [] if left else self.random.sample(range(len(choices)), len(choices))
        return choices[left.pop()]

    def field(self, fits: Callable[[Field], object], what: str, *besides: Field) -> Field:
        fitting = (field for field in self.subject.fields if field not in besides and fits(field))
        return self.one(fitting, f"it needs {what}")

    def group(self, *besides: Field) -> Field:
        what = "two category or boolean columns" if besides else "a category or boolean column"
        return self.field(lambda it: it.is_group, f"{what} with several values", *besides)

    def measure(self) -> Field:
        return self.field(lambda it: it.is_measure, "a number column with several values")

    def amount(self) -> Field:
        return self.field(lambda it: it.is_amount, "a number column that can be averaged")

    def shown(self, most: int, *besides: Field) -> list[Field]:
        """Columns to ask for."""
        fields = [it for it in self.subject.fields if it not in besides and it.column.filled]
        require(fields, "it needs more columns")
        return self.random.sample(fields, self.random.randint(1, min(most, len(fields))))


def require(holds: object, lack: str) -> None:
    if not holds:
        raise UnfitError(lack)


def fits(rows: int, fields: Sequence[Field]) -> bool:
    size = rows * sum(field.column.mean_bytes for field in fields)
    return rows * len(fields) <= MAX_RESULT_CELLS and size <= MAX_RESULT_BYTES


def require_result(rows: int, fields: Sequence[Field]) -> None:
    require(rows, "its queries return no rows")
    require(
        fits(rows, fields),
        f"its results pass {MAX_RESULT_CELLS:,} cells or {MAX_RESULT_BYTES // 10**6} MB; a budget would help",
    )


def names(fields: Iterable[Field]) -> str:
    return ", ".join(field.sql for field in fields)
