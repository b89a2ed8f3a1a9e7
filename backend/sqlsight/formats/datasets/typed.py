"""A table of questions with typed answers: DataBench's QA files, and a user's own in their shape."""

import re
from collections.abc import Mapping
from dataclasses import replace

from sqlsight.errors import InputError
from sqlsight.formats.datasets.own_table import question_rows, runs_in_dataset
from sqlsight.formats.datasets.questions import QuestionSet
from sqlsight.formats.files.content import Table
from sqlsight.formats.roles import find_roles, plain, without_gold_columns
from sqlsight.formats.values import answer_type, as_answer, is_blank
from sqlsight.formats.wording import NO_LITE

_QUERY = re.compile(r"\W*(select|with)\b", re.IGNORECASE)


def has_typed_answers(table: Table, named: Mapping[str, str]) -> bool:
    """Questions with gold SQL may have columns called `answer` and `type` too."""
    roles = find_roles(table.header, named)
    if "type" not in roles or "gold" not in roles:
        return {"type", "answer"} <= roles.keys()
    rows = [row for _, row in table.filled_rows()]
    return any(answer_type(row.get(roles["type"])) for row in rows) and not any(
        _QUERY.match(str(row.get(roles["gold"]))) for row in rows
    )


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
