"""One prediction on each line. What a blank line means depends on the dataset."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from sqlsight.errors import InputError
from sqlsight.formats.files.content import Lines
from sqlsight.formats.predictions.entries import Entry, prediction_kind
from sqlsight.formats.roles import find_roles
from sqlsight.formats.values import as_sql
from sqlsight.formats.wording import count_mismatch, counted, quoted
from sqlsight.records import Question

# In a short file, empty predictions may happen to fall on every other line.
_MOST_SPACED_BY_CHANCE = 4


def entries_in_lines(file: Lines, questions: Sequence[Question]) -> list[Entry]:
    kind = prediction_kind(None, bool(questions[0].type))
    roles = find_roles(file.lines[:1], {}).keys()
    # No query is a column's name, but `SQL` or `Type` may be an answer.
    start = 1 if (roles if kind == "sql" else roles & {"prediction", "answer"}) else 0
    if questions[0].dialogue is None:
        numbered = _single_turns(file, start, len(questions))
    else:
        numbered = _dialogue_turns(replace(file, lines=[""] * start + file.lines[start:]), questions)
    return [Entry(f"line {number}", as_sql(line), kind=kind) for number, line in numbered]


def came_from_lines(predictions: Collection[str]) -> bool:
    """Result records do not say. It matters only with tabs, and tabs without line breaks were flattened."""
    return any("\t" in sql for sql in predictions) and not any("\n" in sql for sql in predictions)


def _single_turns(file: Lines, start: int, expected: int) -> list[tuple[int, str]]:
    numbered = list(enumerate(file.lines, 1))[start:]
    filled = sum(bool(line.strip()) for _, line in numbered)
    may_be_gaps = len(numbered) == expected and filled <= _MOST_SPACED_BY_CHANCE
    if len(file.lines) > 1 and not any(line.strip() for line in file.lines[1::2]) and not may_be_gaps:
        numbered = list(enumerate(file.lines, 1))[2 * start :: 2]
        advice = "Every other line is blank, so those count as spacing."
    else:
        advice = "Lines pair with questions in order, so none may be missing or added."
    if len(numbered) == expected:
        return numbered
    blanks = [number for number, line in numbered if not line.strip()]
    ends = [line.rstrip().endswith(";") for line in file.lines if line.strip()]
    if sum(ends) == expected < len(ends):
        advice = "Put each query on one line, with no comment lines, or save them as CSV or JSON."
    elif blanks and len(numbered) > expected:
        advice = (
            f"A blank line is an empty prediction; it has {len(blanks):,}, the first at line {blanks[0]}."
        )
    elif 0 < expected - len(numbered) <= file.trailing_blanks:
        advice = "Blank lines at the end do not count. Write any text there for a missing prediction."
    header = f" Line 1, {quoted(file.lines[0])}, is a header." if start else ""
    raise InputError(f"{count_mismatch(file.path, len(numbered), expected)}{header} {advice}")


def _dialogue_turns(file: Lines, questions: Sequence[Question]) -> list[tuple[int, str]]:
    groups = file.paragraphs()
    numbered = [line for group in groups for line in group]
    turns = [len(list(group)) for _, group in groupby(questions, lambda question: question.dialogue)]
    marks_no_dialogues = len(groups) in (1, len(numbered))
    if len(numbered) == len(questions) and (marks_no_dialogues or list(map(len, groups)) == turns):
        return numbered
    message = (
        f"{file.path} has {counted(len(numbered), 'prediction')} in {counted(len(groups), 'dialogue')}, "
        f"for {counted(len(questions), 'question')} in {counted(len(turns), 'dialogue')}."
    )
    for number, (group, expected) in enumerate(zip(groups, turns, strict=False), 1):
        if len(group) != expected:
            message += (
                f" They first differ at line {group[0][0]}: dialogue {number} has "
                f"{counted(len(group), 'prediction')} for {counted(expected, 'turn')}."
            )
            break
    raise InputError(f"{message} A blank line ends a dialogue.")
