"""Predictions in a table, in a JSON list, or in a JSON object such as BIRD's."""

import re
from collections.abc import Mapping, Sequence

from sqlsight.errors import InputError
from sqlsight.formats.files.content import Table
from sqlsight.formats.predictions.entries import Entry, entries_in_table
from sqlsight.formats.predictions.moved_rows import refuse_moved_rows
from sqlsight.formats.roles import find_roles, plain, without_gold_columns
from sqlsight.formats.spreadsheet import is_export
from sqlsight.formats.wording import DATASET_FIRST, listed, quoted
from sqlsight.records import Question

_CODE = re.compile(r"\b(df|def)\b")
_SOURCES = ("prediction", "rows", "code")


def prediction_roles(table: Table, named: Mapping[str, str], table_qa: bool) -> dict[str, str]:
    if is_export(table.header):
        return {role: role for role in ("prediction", "id", "question", "database", "run")} | {
            "position": "index",
            "kind": "prediction_kind",
            "columns_used": "claimed_columns",
        }
    roles = without_gold_columns(find_roles(table.header, named), named)
    sources = sorted((role for role in _SOURCES if role in roles), key=lambda role: role not in named)
    if (
        not sources
        and plain(roles.get("answer", "")) == "answer"
        and roles.keys().isdisjoint(("type", "gold"))
    ):
        roles["prediction"], sources = roles.pop("answer"), ["prediction"]
    if sources:
        if sources[0] == "code" and not table_qa:
            raise InputError(
                f"{table.path}: the column {quoted(roles['code'])} holds code, not SQL, which needs a "
                "dataset of typed answers. If it is SQL, say so with --column prediction=NAME."
            )
        index = [name for name in table.header if plain(name) == "index" and name not in roles.values()]
        roles = {role: column for role, column in roles.items() if role not in sources[1:]}
        return roles | {"position": index[0]} if index else roles
    advice = "Call it 'prediction', or name it with --column prediction=NAME."
    if (
        {"question", "gold"} <= roles.keys()
        or {"answer", "type"} <= roles.keys()
        or "interaction" in table.header
    ):
        advice = f"It looks like a dataset. {DATASET_FIRST} Otherwise, use --column prediction=NAME."
    raise InputError(f"{table.path} has no column of predictions among {listed(table.header)}. {advice}")


def holds_code(table: Table, roles: Mapping[str, str]) -> bool:
    """A column called `code` is as often a product's or a country's."""
    return "code" in roles and any(_CODE.search(str(row.get(roles["code"]))) for row in table.rows[:20])


def holds_rows(table: Table, roles: Mapping[str, str]) -> bool:
    """A column called `rows` may as well count them."""
    cells = (row.get(roles["rows"]) for row in table.rows[:20]) if "rows" in roles else ()
    return any(str(cell).lstrip().startswith("[") for cell in cells)


def table_entries(table: Table, named: Mapping[str, str], questions: Sequence[Question]) -> list[Entry]:
    table_qa = bool(questions[0].type)
    roles = prediction_roles(table, named, table_qa)
    entries = entries_in_table(table, roles, table_qa=table_qa)
    has_text = "question" in roles and any(question.text for question in questions)
    if table.keys and "id" not in roles and not (table.is_frame and has_text):
        keys = [key for key, row in zip(table.keys, table.rows, strict=True) if row]
        if all(key.strip().isdecimal() for key in keys):
            return [
                entry._replace(position=key, keyed=True) for entry, key in zip(entries, keys, strict=True)
            ]
        return [entry._replace(id=key) for entry, key in zip(entries, keys, strict=True)]
    if len(table.header) == 1 and len(table.rows) == len(questions):
        # With no other column, an empty prediction is a blank row.
        filled = {entry.place: entry for entry in entries}
        return [filled.get(place, Entry(place, "", kind=entries[0].kind)) for place in table.places]
    if not has_text and roles.keys().isdisjoint(("id", "position")):
        read = [column for role, column in roles.items() if role != "gold"]
        refuse_moved_rows(table, [name for name in table.header if name not in read], questions)
    return entries
