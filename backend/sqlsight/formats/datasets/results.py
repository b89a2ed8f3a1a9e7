"""sqlsight's own result records, read back as the questions and runs that they came from."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from sqlsight.formats.datasets.questions import QuestionSet, build_question
from sqlsight.formats.files.content import Table
from sqlsight.formats.predictions.line_entries import came_from_lines
from sqlsight.formats.spreadsheet import is_export
from sqlsight.formats.values import CellError, as_id, as_sql, as_text
from sqlsight.formats.wording import quoted
from sqlsight.records import Benchmark, PredictionKind, Question, Run

_ROLES = {role: role for role in ("question", "gold", "database", "id", "evidence")}


def read_results(table: Table, named: Mapping[str, str]) -> QuestionSet | None:
    if not is_export(table.header):
        return None
    questions: dict[int, Question] = {}
    runs: dict[str, dict[int, str]] = {}
    kinds: dict[str, PredictionKind] = {}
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
        runs[name][index] = as_sql(row.get("prediction"))
        kinds[name] = "rows" if row.get("prediction_kind") == "rows" else "sql"
    # An export of some rows is a smaller dataset, counted from 0 again.
    position = {index: at for at, index in enumerate(sorted(questions))}
    rules = next(table.filled_rows())[1].get("rules")
    return QuestionSet(
        [questions[index] for index in position],
        rules if rules in get_args(Benchmark) else None,
        [
            Run(
                name,
                {position[index]: run[index] for index in sorted(run)},
                came_from_lines(run.values()),
                kinds[name],
            )
            for name, run in runs.items()
        ],
    )


def restore_question(row: Mapping[str, Any]) -> Question:
    own = row.get("columns")
    question = build_question(row, _ROLES, own if isinstance(own, dict) else {})
    return replace(question, dialogue=_count(row, "dialogue"), turn=_count(row, "turn"))


def _count(row: Mapping[str, Any], name: str) -> int | None:
    value = as_id(row.get(name))
    if value is not None and not (type(value) is int and 0 <= value < 2**31):
        raise CellError(f"{name!r} is {quoted(value)}, not a count from 0.")
    return value
