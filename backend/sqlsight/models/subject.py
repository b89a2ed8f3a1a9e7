"""What a model may be told about a question."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from sqlsight.errors import InputError
from sqlsight.models.tables import SqliteFile, TableFile, Tables
from sqlsight.records import AnswerType, Dataset


@dataclass(frozen=True)
class Subject:
    question: str
    evidence: str | None
    history: tuple[str, ...]
    """The earlier questions of its dialogue."""
    type: AnswerType | None
    database: SqliteFile | TableFile
    _gold: str

    @cached_property
    def tables(self) -> Tables:
        """A model that answers from rows is handed the right tables, as in QATCH."""
        return self.database.read_by(self._gold) if isinstance(self.database, SqliteFile) else self.database


def subjects_of(dataset: Dataset) -> dict[int, Subject]:
    """By question index, leaving out questions whose database is absent. Nothing is read or parsed yet."""
    kind = TableFile if dataset.table_qa else SqliteFile
    databases = {name: kind(name, database.path) for name, database in dataset.databases.items()}
    subjects = {}
    dialogues: dict[int, list[str]] = defaultdict(list)
    for index, question in enumerate(dataset.questions):
        if not question.text:
            raise InputError(
                f"Question {index + 1:,} has no text to ask. A file of gold SQL alone cannot be put to a "
                "model: give the file that has the questions, such as dev.json."
            )
        earlier = [] if question.dialogue is None else dialogues[question.dialogue]
        if database := databases.get(question.database):
            subjects[index] = Subject(
                question.text, question.evidence, tuple(earlier), question.type, database, question.golds[0]
            )
        earlier.append(question.text)
    return subjects
