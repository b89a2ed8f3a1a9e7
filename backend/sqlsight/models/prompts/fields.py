"""What a template's {fields} stand for."""

import csv
import io
import json
import re
from collections.abc import Callable
from functools import lru_cache

from sqlsight.models.prompts.schema_text import describe_database
from sqlsight.models.subject import Subject
from sqlsight.models.tables import Grid, SqliteFile, TableFile, Tables
from sqlsight.records import AnswerType

FIELD = re.compile(r"\{\{([A-Za-z_]+)\}\}|\{([A-Za-z_]+)\}")
"""Other braces are plain text, so that a template can show JSON."""

_WANTED: dict[AnswerType | None, tuple[str, str]] = {
    "boolean": ("true or false", "bool"),
    "category": ("one value from the table", "str"),
    "number": ("one number", "float"),
    "list[category]": ("a list of values from the table", "list[str]"),
    "list[number]": ("a list of numbers", "list[float]"),
}


def fill(template: str, subject: Subject) -> str:
    """In one pass, so that braces in a question or a table are never taken for fields."""
    return FIELD.sub(lambda match: FIELDS[match[2]](subject) if match[2] else f"{{{match[1]}}}", template)


def linearise(grid: Grid) -> str:
    """QATCH's form: a list of rows, in which every cell carries its column's name behind [H]."""
    rows = (
        [[cell, f"[H] {column}"] for cell, column in zip(row, grid.columns, strict=True)] for row in grid.rows
    )
    return "[" + ",\n ".join(json.dumps(row, ensure_ascii=False, default=str) for row in rows) + "]"


@lru_cache(maxsize=8)
def _linearised(tables: Tables) -> str:
    return "\n".join(f"Table {grid.name}:\n{linearise(grid)}" for grid in tables.grids)


@lru_cache(maxsize=8)
def _csv(tables: Tables) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([tables.grid.columns, *tables.grid.rows])
    return text.getvalue().removesuffix("\n")


def _schema(subject: Subject) -> str:
    assert isinstance(subject.database, SqliteFile)
    return describe_database(subject.database)


def _dtypes(subject: Subject) -> dict[str, str]:
    assert isinstance(subject.database, TableFile)
    return subject.database.outline.dtypes


def _context(subject: Subject) -> str:
    lines = []
    if subject.history:
        lines += ["The question continues a conversation. Asked before it, in order:"]
        lines += [f"- {question}" for question in subject.history]
    if subject.evidence:
        lines += [f"Useful to know: {subject.evidence}"]
    return "".join(f"{line}\n" for line in lines)


Fields = dict[str, Callable[[Subject], str]]

COMMON_FIELDS: Fields = {
    "question": lambda subject: subject.question,
    "evidence": lambda subject: subject.evidence or "",
    "history": lambda subject: "\n".join(subject.history),
    "context": _context,
    "database": lambda subject: subject.database.name,
    "table": lambda subject: _csv(subject.tables),
    "linearised": lambda subject: _linearised(subject.tables),
}
SQL_FIELDS: Fields = {"schema": _schema}
TABLE_QA_FIELDS: Fields = {
    "columns": lambda subject: repr(list(_dtypes(subject))),
    "dtypes": lambda subject: repr(_dtypes(subject)),
    "type": lambda subject: str(subject.type),
    "wanted": lambda subject: _WANTED[subject.type][0],
    "returns": lambda subject: _WANTED[subject.type][1],
}
FIELDS = COMMON_FIELDS | SQL_FIELDS | TABLE_QA_FIELDS
