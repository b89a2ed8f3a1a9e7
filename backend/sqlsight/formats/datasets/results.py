"""sqlsight's own result records, read back as the questions and runs that they came from."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from sqlsight.errors import InputError
from sqlsight.formats.datasets.questions import QuestionSet, build_question
from sqlsight.formats.files.content import Table
from sqlsight.formats.predictions.entries import Entry, as_run, prediction_kind
from sqlsight.formats.predictions.line_entries import came_from_lines
from sqlsight.formats.spreadsheet import is_export
from sqlsight.formats.values import CellError, as_id, as_names, as_sql, as_text
from sqlsight.formats.wording import quoted
from sqlsight.records import Benchmark, Question
from sqlsight.result_records import REVIEW_CHANGES

_ROLES = {role: role for role in ("question", "gold", "database", "id", "evidence", "excluded")}
_TYPED_ROLES = _ROLES | {role: role for role in ("type", "accepted_answers")}


def read_results(table: Table, named: Mapping[str, str]) -> QuestionSet | None:
    if not is_export(table.header):
        return None
    questions: dict[int, Question] = {}
    runs: dict[str, dict[int, Entry]] = {}
    for place, row in table.filled_rows():
        try:
            index, question = _count(row, "index"), restore_question(row)
            if index is None:
                raise CellError("'index' is missing.")
            if questions.setdefault(index, question) != question:
                raise CellError(f"an earlier row has another question at index {index}.")
            name = as_text(row.get("run"), "run") or ""
            if index in runs.setdefault(name, {}):
                raise CellError(f"duplicate index {index} in the run {quoted(name)}.")
        except CellError as cause:
            raise table.error(place, cause) from None
        runs[name][index] = Entry(
            place,
            as_sql(_as_written(row.get("prediction"))),
            kind=prediction_kind(row.get("prediction_kind"), bool(question.type)),
            columns_used=as_names(row.get("claimed_columns")),
        )
    if len({bool(question.type) for question in questions.values()}) > 1:
        raise InputError(
            f"{table.path}: only some of its questions have a type. Export each dataset by itself."
        )
    # An export of some rows is a smaller dataset, counted from 0 again.
    position = {index: at for at, index in enumerate(sorted(questions))}
    rules = next(table.filled_rows())[1].get("rules")
    return QuestionSet(
        [questions[index] for index in position],
        rules if rules in get_args(Benchmark) else None,
        [
            as_run(
                name,
                {position[index]: run[index] for index in sorted(run)},
                one_per_line=came_from_lines([entry.prediction for entry in run.values()]),
            )
            for name, run in runs.items()
        ],
    )


def restore_question(row: Mapping[str, Any]) -> Question:
    own = row.get("columns")
    roles = _TYPED_ROLES if row.get("type") else _ROLES
    question = build_question(
        {**row, "gold": _as_written(row.get("gold"))}, roles, own if isinstance(own, dict) else {}
    )
    review = next((action for action in REVIEW_CHANGES if action == row.get("review")), None)
    return replace(question, dialogue=_count(row, "dialogue"), turn=_count(row, "turn"), review=review)


def _as_written(cell: object) -> object:
    """A CSV column that holds nothing but `true` and `false` is read as booleans."""
    return str(cell).lower() if isinstance(cell, bool) else cell


def _count(row: Mapping[str, Any], name: str) -> int | None:
    value = as_id(row.get(name))
    if value is not None and not (type(value) is int and 0 <= value < 2**31):
        raise CellError(f"{name!r} is {quoted(value)}, not a count from 0.")
    return value
