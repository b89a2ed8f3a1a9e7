"""The gold files of Spider, SParC, CoSQL and BIRD: a query, a tab and a database on each line."""

import re

from sqlsight.errors import InputError
from sqlsight.formats.datasets.questions import QuestionSet, as_published, database_name
from sqlsight.formats.files.content import Lines
from sqlsight.formats.values import CellError, as_sql
from sqlsight.records import Question

_NAME = re.compile(r"[\w./\\-]+")


def read_gold_lines(file: Lines) -> QuestionSet:
    """Nothing in the file tells BIRD's from Spider's; their databases do."""
    groups = [[(number, *_split(line)) for number, line in group] for group in file.paragraphs()]
    rows = [row for group in groups for row in group]
    if sum(bool(name) for _, _, name in rows) <= len(rows) / 2:
        return QuestionSet([Question(None, (as_sql(line),), "") for line in file.lines if line.strip()])
    groups = _below_title(groups)
    dialogues = _are_dialogues([[name for _, _, name in group] for group in groups])
    questions = []
    for dialogue, group in enumerate(groups):
        for turn, (number, gold, name) in enumerate(group):
            try:
                if not name:
                    raise CellError("no tab and database name follow the query, as they do on other lines.")
                place = (dialogue, turn) if dialogues else (None, None)
                question = Question(None, (as_sql(gold),), database_name(name), None, None, *place)
            except CellError as cause:
                raise InputError(f"{file.path}, line {number}: {cause}") from None
            questions.append(as_published(question))
    return QuestionSet(questions, "spider")


def _split(line: str) -> tuple[str, str]:
    gold, tab, name = line.rstrip().rpartition("\t")
    return (gold, name.strip()) if tab and _NAME.fullmatch(name.strip()) else (line, "")


def _below_title(groups: list[list[tuple[int, str, str]]]) -> list[list[tuple[int, str, str]]]:
    start = next(
        number for group in groups for number, gold, name in group if name or "select" in gold.lower()
    )
    return [kept for group in groups if (kept := [row for row in group if row[0] >= start])]


def _are_dialogues(groups: list[list[str]]) -> bool:
    """Dialogues are short and keep to one database. Other blank lines are only spacing."""
    mean_turns = sum(map(len, groups)) / len(groups)
    return len(groups) > 1 and 1 < mean_turns <= 10 and all(len(set(names)) == 1 for names in groups)
