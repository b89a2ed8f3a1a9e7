"""What a model may be told about a question."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from sqlglot import exp

from sqlsight.errors import InputError
from sqlsight.models.tables import SqliteTables, TableFile, Tables
from sqlsight.records import AnswerType, Dataset, Question
from sqlsight.sql.parsing import parse_query


@dataclass(frozen=True, slots=True)
class Subject:
    question: str
    evidence: str | None
    history: tuple[str, ...]
    """The earlier questions of its dialogue."""
    type: AnswerType | None
    _find_tables: Callable[[], Tables]

    @property
    def tables(self) -> Tables:
        return self._find_tables()


def subjects_of(dataset: Dataset) -> dict[int, Subject]:
    """By question index, leaving out questions whose database is absent. Nothing is read or parsed yet."""
    table_file, sqlite_tables = cache(TableFile), cache(SqliteTables)

    def tables_of(question: Question) -> Tables:
        name, path = question.database, dataset.databases[question.database].path
        return table_file(name, path) if question.type else sqlite_tables(name, path, _read_by(question))

    subjects = {}
    dialogues: dict[int, list[str]] = defaultdict(list)
    for index, question in enumerate(dataset.questions):
        if not question.text:
            raise InputError(
                f"Question {index + 1:,} has no text to ask. A file of gold SQL alone cannot be put to a "
                "model: give the file that has the questions, such as dev.json."
            )
        earlier = [] if question.dialogue is None else dialogues[question.dialogue]
        if question.database in dataset.databases:
            subjects[index] = Subject(
                question.text, question.evidence, tuple(earlier), question.type, partial(tables_of, question)
            )
        earlier.append(question.text)
    return subjects


def _read_by(question: Question) -> frozenset[str]:
    """A model that answers from rows is handed the right tables, as in QATCH. A schema shows them all."""
    gold = parse_query(question.golds[0])
    return frozenset(table.name.lower() for table in gold.find_all(exp.Table)) if gold else frozenset()
