"""Predictions in a table, in a JSON list, or in a JSON object such as BIRD's."""

from collections.abc import Mapping

from sqlsight.errors import InputError
from sqlsight.formats.files.content import Table
from sqlsight.formats.predictions.entries import Entry, entries_in_table
from sqlsight.formats.roles import find_roles, plain
from sqlsight.formats.spreadsheet import is_export
from sqlsight.formats.wording import DATASET_FIRST, NOT_SQL, listed, quoted

_CODE_COLUMNS = {"code", "generatedcode", "queries"}


def prediction_roles(table: Table, named: Mapping[str, str]) -> dict[str, str]:
    if is_export(table.header):
        return {role: role for role in ("prediction", "id", "question", "database", "run")} | {
            "position": "index",
            "kind": "prediction_kind",
        }
    roles = find_roles(table.header, named)
    if "prediction" in roles and "rows" not in named:
        roles.pop("rows", None)
    if "prediction" in roles or "rows" in roles:
        index = [name for name in table.header if plain(name) == "index" and name not in roles.values()]
        return roles | {"position": index[0]} if index else roles
    for name in table.header:
        if plain(name) in _CODE_COLUMNS:
            raise InputError(f"{table.path}: the column {quoted(name)} holds code, {NOT_SQL}.")
    advice = "Call it 'prediction', or name it with --column prediction=NAME."
    if {"question", "gold"} <= roles.keys() or "interaction" in table.header:
        advice = f"It looks like a dataset. {DATASET_FIRST} Otherwise, use --column prediction=NAME."
    raise InputError(f"{table.path} has no column of predictions among {listed(table.header)}. {advice}")


def table_entries(table: Table, named: Mapping[str, str], expected: int) -> list[Entry]:
    roles = prediction_roles(table, named)
    entries = entries_in_table(table, roles)
    if table.keys and "id" not in roles:
        keys = [key for key, row in zip(table.keys, table.rows, strict=True) if row]
        if all(key.strip().isdecimal() for key in keys):
            return [
                entry._replace(position=key, keyed=True) for entry, key in zip(entries, keys, strict=True)
            ]
        return [entry._replace(id=key) for entry, key in zip(entries, keys, strict=True)]
    if len(table.header) == 1 and len(table.rows) == expected:
        # With no other column, an empty prediction is a blank row.
        filled = {entry.place: entry for entry in entries}
        return [filled.get(place, Entry(place, "")) for place in table.places]
    return entries
