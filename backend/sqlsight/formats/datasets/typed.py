"""A table of questions with typed answers: DataBench's QA files, and a user's own in their shape."""

from collections.abc import Mapping
from dataclasses import replace

from sqlsight.errors import InputError
from sqlsight.formats.datasets.own_table import question_rows, runs_in_dataset
from sqlsight.formats.datasets.questions import QuestionSet, sql_golds
from sqlsight.formats.files.content import Table
from sqlsight.formats.roles import find_roles, plain, without_gold_columns
from sqlsight.formats.values import CellError, answer_type, as_answer, is_blank
from sqlsight.formats.wording import NO_LITE
from sqlsight.sql.extraction import starts_like_query


def has_typed_answers(table: Table, named: Mapping[str, str]) -> bool:
    """Questions with gold SQL may have columns called `answer` and `type` too."""
    roles = find_roles(table.header, named)
    if "type" not in roles or "gold" not in roles:
        return {"type", "answer"} <= roles.keys()
    rows = [row for _, row in table.filled_rows()]
    if not any(answer_type(row.get(roles["type"])) for row in rows):
        return False
    # By the majority, since a category may be called `Select Committee`.
    golds = [gold for row in rows if not is_blank(gold := row.get(roles["gold"]))]
    return sum(map(_is_sql, golds)) <= len(golds) / 2


def _is_sql(gold: object) -> bool:
    try:
        return starts_like_query(sql_golds(gold)[0])
    except CellError:
        return False


def read_typed(table: Table, named: Mapping[str, str], lite: bool) -> QuestionSet:
    roles = without_gold_columns(find_roles(table.header, named), named)
    if "answer" in roles and "gold" not in named:
        roles["gold"] = roles["answer"]
    for role in ("answer", "rows"):
        roles.pop(role, None)
    if "code" not in named:
        roles.pop("code", None)  # Beside the questions, it is as likely to be how the gold was found.
    header = table.header
    lite_gold = next((name for name in header if plain(name) == "sampleanswer"), None)
    if lite and not lite_gold:
        raise InputError(f"{table.path} has no 'sample_answer' column. {NO_LITE}")
    if lite_gold:
        table = _with_types(table, roles)
        header = [name for name in header if name not in (lite_gold, roles["gold"])]
        roles["gold"] = lite_gold if lite else roles["gold"]
    questions = question_rows(table, roles, header, None)
    if lite_gold:
        # DataBench leaves the cell empty where the answer is a missing value.
        questions = [it if it.golds[0] else replace(it, golds=("None",)) for it in questions]
    return QuestionSet(
        questions, "databench" if lite_gold else None, runs_in_dataset(table, roles, questions)
    )


def _with_types(table: Table, roles: Mapping[str, str]) -> Table:
    """A published question may lack its type."""
    from sqlsight.metrics.answers.standard import likeliest_type

    type, gold = roles["type"], roles["gold"]
    rows = [
        row | {type: likeliest_type(as_answer(row.get(gold)))}
        if row.get(gold) and is_blank(row.get(type))
        else row
        for row in table.rows
    ]
    return replace(table, rows=rows)
