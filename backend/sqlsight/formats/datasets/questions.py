"""Builds questions from the rows of a table. Every dataset format ends up here."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sqlsight.errors import InputError
from sqlsight.formats.roles import plain
from sqlsight.formats.values import (
    CellError,
    answer_type,
    as_answer,
    as_id,
    as_json,
    as_names,
    as_sql,
    as_text,
    is_blank,
)
from sqlsight.formats.wording import quoted
from sqlsight.literals import parse_literal
from sqlsight.records import ANSWER_TYPES, AnswerType, Benchmark, Question, Run
from sqlsight.sql.lexer import join_split_operators, plain_spaces

# No query starts this way, so such a cell is a list that was saved as text.
_LIST_OF_TEXT = re.compile(r"""\s*\[\s*["'].*\]\s*""", re.DOTALL)
_YES, _NO = ("true", "yes", "y", "1", "1.0"), ("false", "no", "n", "0", "0.0", "")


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
    type = _type(cells["type"]) if "type" in cells else None
    own = dict(map(_facet, own.items())) if type else own
    return Question(
        text=None if is_blank(text) else text,
        golds=_answers(cells["gold"], cells.get("accepted_answers")) if type else sql_golds(cells["gold"]),
        database=database_name(cells.get("database")),
        id=as_id(cells.get("id")),
        evidence=as_text(cells.get("evidence"), "evidence") or None,
        columns=as_json(own) if own else {},
        type=type,
        excluded=_is_excluded(cells.get("excluded")),
    )


def with_database_names(
    path: Path, questions: list[Question], only_name: Callable[[], str]
) -> list[Question]:
    names = {question.database for question in questions}
    if "" not in names:
        return questions
    if len(names) > 2:
        number = next(number for number, question in enumerate(questions, 1) if not question.database)
        raise InputError(f"{path}, question {number}: no database is named, and the others use several.")
    name = max(names) or only_name()
    return [replace(question, database=name) for question in questions]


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


def _type(cell: object) -> AnswerType:
    if found := answer_type(cell):
        return found
    fault = "the type is missing" if is_blank(cell) else f"{quoted(cell)} is not a type of answer"
    raise CellError(f"{fault}. The types are {', '.join(ANSWER_TYPES)}.")


def _facet(column: tuple[str, Any]) -> tuple[str, Any]:
    """The columns that table QA's analyses use get one spelling and one form."""
    name, cell = column
    for known in ("columns_used", "column_types"):
        if plain(name) == plain(known):
            return known, as_names(cell)
    return "domain" if plain(name) == "domain" else name, cell


def _is_excluded(cell: object) -> bool:
    word = "" if cell is None else str(cell).strip().lower()
    if word not in _YES + _NO:
        raise CellError(
            f"'excluded' is {quoted(cell)}, not true or false. Rename the column if it means something else."
        )
    return word in _YES


def _answers(gold: object, accepted: object) -> tuple[str, ...]:
    others = [] if is_blank(accepted) else parse_literal(accepted) if isinstance(accepted, str) else accepted
    if not isinstance(others, list):
        raise CellError(f'\'accepted_answers\' is {quoted(accepted)}, not a list such as ["Rome", "Roma"].')
    return tuple(map(as_answer, [gold, *others]))


def sql_golds(cell: object) -> tuple[str, ...]:
    if isinstance(cell, str) and _LIST_OF_TEXT.fullmatch(cell):
        cell = parse_literal(cell)
    alternatives = cell if isinstance(cell, list) else [cell]
    if any(isinstance(gold, list | dict) for gold in alternatives):
        raise CellError("the gold is neither SQL text nor a list of SQL texts.")
    # A missing gold fails when it is run, which is reported and never charged to the model.
    return tuple(plain_spaces(as_sql(gold)) for gold in alternatives if not is_blank(gold)) or ("",)
