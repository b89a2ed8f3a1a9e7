"""How result records lie in the flat cells of CSV and Excel, and how they are read back."""

import json
import re
from collections.abc import Collection
from typing import Any

Record = dict[str, Any]

_NUMBER = re.compile(r"-?\d+(\.\d+)?([eE][-+]?\d+)?")
# Apostrophes that are already there count too, so that taking one off again is never a guess.
_FORMULA = re.compile(r"'*(\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n])")
_CONTINUED = re.compile(r"(.*) \(continued \d+\)", re.DOTALL)
_NESTED = (list, dict)
_to_json = json.JSONEncoder(ensure_ascii=False).encode


def is_export(header: Collection[str]) -> bool:
    return all(name in header for name in ("run", "index", "gold", "prediction", "rules", "status"))


def export_spelling(header: list[str]) -> list[str]:
    """An export's own names in lower case again; any other header as it is."""
    lowered = [field.lower() + dot + rest for field, dot, rest in (name.partition(".") for name in header)]
    return lowered if is_export(lowered) else header


class Flattener:
    """`components` becomes `components.select` and so on; lists become JSON text."""

    def __init__(self) -> None:
        self._fields: dict[str, dict[str | None, str]] = {}
        """Each field's columns: by key where it is an object, and otherwise under None."""

    @property
    def header(self) -> list[str]:
        """Of the rows so far."""
        return [name for field, names in self._fields.items() for name in names.values() or [field]]

    def row(self, record: Record) -> Record:
        row = {}
        for field, value in record.items():
            names = self._fields.setdefault(field, {})
            if isinstance(value, dict):
                for key, cell in value.items():
                    row[names.get(key) or names.setdefault(key, f"{field}.{key}")] = cell
            elif value is not None:
                row[names.setdefault(None, field)] = value
        for name, cell in row.items():
            if isinstance(cell, _NESTED):
                row[name] = _to_json(cell) if cell else str(cell)
        return row


def continued(name: str, number: int) -> str:
    """The column that takes over when a text is too long for one cell."""
    return f"{name} (continued {number})" if number else name


def unflatten(row: Record) -> Record:
    """Restores what an import needs: whole texts, and the user's own columns."""
    record: Record = {}
    for name, cell in row.items():
        if (part := _CONTINUED.fullmatch(name)) and part[1] in record:
            if cell is not None:
                record[part[1]] += cell
        else:
            record[name] = cell
    own = [name for name in record if name.startswith("columns.")]
    record["columns"] = {name.removeprefix("columns."): record.pop(name) for name in own}
    return record


def guard(text: str) -> str:
    """CSV has no cell types; a leading apostrophe keeps a spreadsheet from running the text."""
    return "'" + text if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and guard(text[1:]) == text else text
