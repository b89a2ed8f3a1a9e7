"""A table of questions with gold SQL: a user's own, and what the benchmarks' tables have in common."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlsight.errors import InputError
from sqlsight.formats.datasets.questions import QuestionSet, as_published, build_question
from sqlsight.formats.files.content import Table
from sqlsight.formats.predictions.entries import entries_in_table
from sqlsight.formats.predictions.pairing import pair_in_order
from sqlsight.formats.roles import find_roles, plain
from sqlsight.formats.values import CellError
from sqlsight.formats.wording import DATASET_FIRST, NOT_SQL, listed, quoted
from sqlsight.records import Benchmark, Question, Run


def read_own_table(table: Table, named: Mapping[str, str]) -> QuestionSet:
    return read_questions(table, named, table.header, None)


def read_questions(
    table: Table, named: Mapping[str, str], header: Sequence[str], benchmark: Benchmark | None
) -> QuestionSet:
    roles = _roles(table, named, header)
    own = [column for column in header if column not in roles.values()]
    questions: list[Question] = []
    seen: dict[str, tuple[str, Question]] = {}
    for place, row in table.filled_rows():
        try:
            question = build_question(row, roles, {name: row[name] for name in own if name in row})
        except CellError as cause:
            raise table.error(place, cause) from None
        if question.text is None and question.golds == ("",):
            raise table.error(place, "neither a question nor gold SQL. Fill in the row or remove it.")
        if question.id is not None:
            first_place, first = seen.setdefault(str(question.id), (place, question))
            # Published copies of a benchmark may list a question twice.
            if first is not question and not (benchmark and first.text == question.text):
                raise table.error(place, f"duplicate id {quoted(question.id)}, also at {first_place}.")
        questions.append(as_published(question) if benchmark else question)
    if all(question.golds == ("",) for question in questions):
        raise InputError(f"{table.path}: the gold column {quoted(roles['gold'])} is empty.")
    if table.keys and "id" not in roles:
        keys = [key for key, row in zip(table.keys, table.rows, strict=True) if row]
        questions = [replace(question, id=key) for question, key in zip(questions, keys, strict=True)]
    entries = entries_in_table(table, {"prediction": roles["prediction"]}) if "prediction" in roles else []
    has_run = any(entry.prediction.strip() for entry in entries)
    return QuestionSet(questions, benchmark, [Run("", pair_in_order(entries, questions))] if has_run else [])


def _roles(table: Table, named: Mapping[str, str], header: Sequence[str]) -> dict[str, str]:
    roles = find_roles(header, named)
    if "gold" not in roles:
        # `--column prediction=sql` is meant for the predictions, when `sql` is all the gold there is.
        roles = find_roles(header, {role: name for role, name in named.items() if role != "prediction"})
    if "gold" not in roles:
        raise _no_gold(table, roles)
    # Beside the questions, such a column is as likely to be the gold's result or its size.
    roles.pop("rows", None)
    rivals = [name for name in header if plain(name) == "sql" and name not in roles.values()]
    if rivals and plain(roles["gold"]) == "query" and "gold" not in named:
        raise InputError(
            f"{table.path}: either {quoted(roles['gold'])} or {quoted(rivals[0])} could be the gold SQL. "
            "Choose with --column gold=NAME, or --column question=NAME if one holds the questions."
        )
    return roles


def _no_gold(table: Table, roles: Mapping[str, str]) -> InputError:
    if {"answer", "type"} <= {plain(name) for name in table.header}:
        return InputError(f"{table.path}: its gold is typed answers, {NOT_SQL}.")
    if "prediction" in roles:
        return InputError(f"{table.path} has predictions but no gold SQL. {DATASET_FIRST}")
    return InputError(
        f"{table.path} has no column of gold SQL among {listed(table.header)}. "
        "Call it 'gold', or name it with --column gold=NAME."
    )
