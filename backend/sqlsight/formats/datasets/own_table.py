"""A table of questions with gold SQL: a user's own, and what the benchmarks' tables have in common."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlsight.errors import InputError
from sqlsight.formats.datasets.questions import QuestionSet, as_published, build_question
from sqlsight.formats.files.content import Table
from sqlsight.formats.predictions.entries import as_run, entries_in_table
from sqlsight.formats.predictions.pairing import pair_in_order
from sqlsight.formats.roles import TABLE_QA_ROLES, find_roles, plain
from sqlsight.formats.values import CellError
from sqlsight.formats.wording import DATASET_FIRST, listed, quoted
from sqlsight.records import ANSWER_TYPES, Benchmark, Question, Run


def read_own_table(table: Table, named: Mapping[str, str]) -> QuestionSet:
    return read_questions(table, named, table.header, None)


def read_questions(
    table: Table, named: Mapping[str, str], header: Sequence[str], benchmark: Benchmark | None
) -> QuestionSet:
    roles = _roles(table, named, header)
    questions = question_rows(table, roles, header, benchmark)
    return QuestionSet(questions, benchmark, runs_in_dataset(table, roles, questions))


def question_rows(
    table: Table, roles: Mapping[str, str], header: Sequence[str], benchmark: Benchmark | None
) -> list[Question]:
    own = [column for column in header if column not in roles.values()]
    questions: list[Question] = []
    seen: dict[str, tuple[str, Question]] = {}
    for place, row in table.filled_rows():
        try:
            question = build_question(row, roles, {name: row[name] for name in own if name in row})
        except CellError as cause:
            raise table.error(place, cause) from None
        if question.text is None and question.golds == ("",):
            raise table.error(place, "neither a question nor a gold. Fill in the row or remove it.")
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
    return questions


def runs_in_dataset(table: Table, roles: Mapping[str, str], questions: Sequence[Question]) -> list[Run]:
    source = next((role for role in ("code", "prediction") if role in roles), None)
    if source is None:
        return []
    own = {role: roles[role] for role in (source, "columns_used") if role in roles}
    entries = entries_in_table(table, own, table_qa=bool(questions[0].type))
    if not any(entry.prediction.strip() for entry in entries):
        return []
    return [as_run("", pair_in_order(entries, questions), one_per_line=False)]


def _roles(table: Table, named: Mapping[str, str], header: Sequence[str]) -> dict[str, str]:
    roles = find_roles(header, named)
    if "gold" not in roles:
        # `--column prediction=sql` is meant for the predictions, when `sql` is all the gold there is.
        roles = find_roles(header, {role: name for role, name in named.items() if role != "prediction"})
    if "gold" not in roles:
        raise _no_gold(table, roles)
    # Beside the questions, such a column is as likely to be the gold's result or its size.
    roles = {role: column for role, column in roles.items() if role not in ("rows", *TABLE_QA_ROLES)}
    rivals = [name for name in header if plain(name) == "sql" and name not in roles.values()]
    if rivals and plain(roles["gold"]) == "query" and "gold" not in named:
        raise InputError(
            f"{table.path}: either {quoted(roles['gold'])} or {quoted(rivals[0])} could be the gold SQL. "
            "Choose with --column gold=NAME, or --column question=NAME if one holds the questions."
        )
    return roles


def _no_gold(table: Table, roles: Mapping[str, str]) -> InputError:
    if "answer" in roles:
        return InputError(
            f"{table.path} has answers but no 'type' column. Give each one of {', '.join(ANSWER_TYPES)}; "
            f"or, if {quoted(roles['answer'])} holds SQL, say so with --column gold=NAME."
        )
    if "prediction" in roles:
        return InputError(f"{table.path} has predictions but no gold SQL. {DATASET_FIRST}")
    return InputError(
        f"{table.path} has no column of gold SQL among {listed(table.header)}. "
        "Call it 'gold', or name it with --column gold=NAME."
    )
