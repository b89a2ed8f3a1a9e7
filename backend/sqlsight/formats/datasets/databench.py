"""DataBench's other two layouts: a folder for each table, and the competition's files."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.formats.datasets.questions import QuestionSet
from sqlsight.formats.datasets.typed import has_typed_answers, read_typed
from sqlsight.formats.files import read_file
from sqlsight.formats.files.content import Table
from sqlsight.formats.files.text import read_text, split_lines
from sqlsight.formats.folders import children
from sqlsight.formats.options import ReadOptions
from sqlsight.formats.roles import find_roles
from sqlsight.formats.wording import counted

QA_FILE = "qa.parquet"
_TYPES, _ANSWERS, _LITE_ANSWERS = "semantics.txt", "answers.txt", "answers_lite.txt"


def read_table_folders(folder: Path, options: ReadOptions) -> QuestionSet:
    named, questions = options.columns, []
    for path in (it / QA_FILE for it in children(folder) if (it / QA_FILE).is_file()):
        table = read_file(path, named)
        if not (isinstance(table, Table) and has_typed_answers(table, named)):
            raise InputError(f"{path} has no 'answer' and 'type' columns.")
        found = read_typed(table, named, options.lite).questions
        questions += [replace(it, database=it.database or path.absolute().parent.name) for it in found]
    return QuestionSet(questions, "databench")


def answer_files(questions: Path) -> list[Path]:
    """Those that complete the competition's file of questions. Their types come first."""
    for folder in (questions.parent, questions.parent / "answers"):
        if (folder / _TYPES).is_file():
            return [folder / name for name in (_TYPES, _ANSWERS, _LITE_ANSWERS)]
    return []


def is_competition(table: Table, named: Mapping[str, str]) -> bool:
    roles = find_roles(table.header, named)
    return (
        {"question", "database"} <= roles.keys()
        and roles.keys().isdisjoint(("gold", "answer", "prediction", "code"))
        and (table.path.stem == "test_qa" or bool(answer_files(table.path)))
    )


def read_competition(table: Table, named: Mapping[str, str], lite: bool) -> QuestionSet:
    files = answer_files(table.path)
    if not files:
        raise InputError(
            f"{table.path} has questions but no answers. Put the competition's {_ANSWERS}, {_LITE_ANSWERS} "
            f"and {_TYPES} beside it, or in a folder called answers."
        )
    places, rows = zip(*table.filled_rows(), strict=True)
    types, answers = (_lines(path, len(rows)) for path in (files[0], files[2 if lite else 1]))
    joined = Table(
        table.path,
        [*table.header, "type", "answer"],
        [
            row | {"type": it, "answer": answer or "None"}
            for row, it, answer in zip(rows, types, answers, strict=True)
        ],
        [f"{place} (line {number} of {_TYPES})" for number, place in enumerate(places, 1)],
    )
    return replace(read_typed(joined, named, lite=False), benchmark="databench")


def _lines(path: Path, expected: int) -> list[str]:
    lines = split_lines(read_text(path))
    while len(lines) > expected and not lines[-1].strip():
        lines.pop()
    if len(lines) != expected:
        raise InputError(f"{path} has {counted(len(lines), 'line')} for {counted(expected, 'question')}.")
    return lines
