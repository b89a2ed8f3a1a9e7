"""Builds questions from the rows of a table. Every dataset format ends up here."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from sqlsight.formats.values import CellError, as_id, as_json, as_sql, as_text, is_blank
from sqlsight.formats.wording import quoted
from sqlsight.literals import parse_literal
from sqlsight.records import Benchmark, Question, Run
from sqlsight.sql.lexer import join_split_operators

# No query starts this way, so such a cell is a list that was saved as text.
_LIST_OF_TEXT = re.compile(r"""\s*\[\s*["'].*\]\s*""", re.DOTALL)


@dataclass(frozen=True, slots=True)
class QuestionSet:
    """A dataset before its databases are found. A question that names none has the database ''."""

    questions: list[Question]
    benchmark: Benchmark | None = None
    runs: list[Run] = field(default_factory=list)
    """Those in the same file. One that the file does not name has the name ''."""


def build_question(row: Mapping[str, Any], roles: Mapping[str, str], own: Mapping[str, Any]) -> Question:
    cells = {role: row.get(column) for role, column in roles.items()}
    text = as_text(cells.get("question"), "question")
    return Question(
        text=None if is_blank(text) else text,
        golds=_golds(cells["gold"]),
        database=database_name(cells.get("database")),
        id=as_id(cells.get("id")),
        evidence=as_text(cells.get("evidence"), "evidence") or None,
        columns=as_json(own) if own else {},
    )


def as_published(question: Question) -> Question:
    """Benchmarks' golds split operators, as in `! =`."""
    golds = tuple(map(join_split_operators, question.golds))
    return question if golds == question.golds else replace(question, golds=golds)


def database_name(value: object) -> str:
    name = (as_text(value, "database") or "").strip()
    if name in (".", "..") or "/" in name or "\\" in name:
        raise CellError(
            f"the database {quoted(name)} is a path. Give its name alone, and its folder with --databases."
        )
    return name


def _golds(cell: object) -> tuple[str, ...]:
    if isinstance(cell, str) and _LIST_OF_TEXT.fullmatch(cell):
        cell = parse_literal(cell)
    alternatives = cell if isinstance(cell, list) else [cell]
    if any(isinstance(gold, list | dict) for gold in alternatives):
        raise CellError("the gold is neither SQL text nor a list of SQL texts.")
    # A missing gold fails when it is run, which is reported and never charged to the model.
    return tuple(as_sql(gold) for gold in alternatives if not is_blank(gold)) or ("",)
