"""The gold files of Spider, SParC, CoSQL and BIRD: a query, a tab and a database on each line."""

import re
from itertools import pairwise

from sqlsight.errors import InputError
from sqlsight.formats.datasets.questions import QuestionSet, as_published, database_name
from sqlsight.formats.files.content import Lines
from sqlsight.formats.roles import find_roles
from sqlsight.formats.values import CellError, as_sql
from sqlsight.formats.wording import quoted
from sqlsight.records import Question
from sqlsight.sql.extraction import starts_like_query
from sqlsight.sql.lexer import tokenize

_NAME = re.compile(r"[\w./\\-]+")
_JOINING = "union|except|intersect|from|join|on|where|having|and|or|,"
_NEVER_LAST = re.compile(rf"{_JOINING}|select|all|in|exists|as|by|[(=!<>]+")
_NEVER_FIRST = re.compile(rf"{_JOINING}|inner|left|right|full|cross|natural|group|order|limit|[);]")


def read_gold_lines(file: Lines) -> QuestionSet:
    """Nothing in the file tells BIRD's from Spider's; their databases do."""
    groups = [[(number, *_split(line)) for number, line in group] for group in file.paragraphs()]
    groups = [[row for row in group if row[2] or not _is_comment(row[1])] for group in groups]
    lines = [(number, file.lines[number - 1]) for group in groups for number, _, _ in group]
    groups = _below_title(groups)
    rows = [row for group in groups for row in group]
    if sum(bool(name) for _, _, name in rows) <= len(rows) / 2:
        # With no database names to tell them by, a title looks like a mistyped query.
        if lines and "gold" in find_roles([lines[0][1]], {}):
            del lines[0]
        _refuse_wrapped_queries(file, lines)
        return QuestionSet([Question(None, (as_sql(line),), "") for _, line in lines])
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


def _is_comment(line: str) -> bool:
    text = line.strip()
    return text.startswith("--") or (text.startswith("/*") and text.endswith("*/") and not tokenize(text))


def _refuse_wrapped_queries(file: Lines, lines: list[tuple[int, str]]) -> None:
    for number, line in lines:
        words = [token.text.lower() for token in tokenize(line)]
        if not words or _NEVER_FIRST.fullmatch(words[0]) or _is_unfinished(words):
            raise InputError(
                f"{file.path}, line {number}: {quoted(line.strip())} is not a whole query. "
                "Put each query on one line, or save them as CSV or JSON with a 'gold' column."
            )


def _is_unfinished(words: list[str]) -> bool:
    """Whether the next line would belong to it."""
    only_defines = words[0] == "with" and words[-1] == ")" and (")", "select") not in pairwise(words)
    return only_defines or bool(_NEVER_LAST.fullmatch(words[-1]))


def _below_title(groups: list[list[tuple[int, str, str]]]) -> list[list[tuple[int, str, str]]]:
    rows = (row for group in groups for row in group)
    start = next(
        (
            number
            for number, gold, name in rows
            if name or "select" in gold.lower() or starts_like_query(gold)
        ),
        0,
    )
    return [kept for group in groups if (kept := [row for row in group if row[0] >= start])]


def _are_dialogues(groups: list[list[str]]) -> bool:
    """Dialogues are short and keep to one database. Other blank lines are only spacing."""
    mean_turns = sum(map(len, groups)) / len(groups)
    return len(groups) > 1 and 1 < mean_turns <= 10 and all(len(set(names)) == 1 for names in groups)
