"""How result records lie in the flat cells of CSV and Excel, and how they are read back."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

Record = dict[str, Any]

_NUMBER = re.compile(r"-?\d+(\.\d+)?([eE][-+]?\d+)?")
# Apostrophes that are already there count too, so that taking one off again is never a guess.
_FORMULA = re.compile(r"'*(\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n])")
_CONTINUED = re.compile(r"(.*) \(continued \d+\)", re.DOTALL)


def is_export(header: Collection[str]) -> bool:
    return all(name in header for name in ("run", "index", "gold", "prediction", "rules", "status"))


def export_spelling(header: list[str]) -> list[str]:
    """An export's own names in lower case again; any other header as it is."""
    lowered = [field.lower() + dot + rest for field, dot, rest in (name.partition(".") for name in header)]
    return lowered if is_export(lowered) else header


def flatten(records: Iterable[Record]) -> tuple[list[str], list[Record]]:
    """`components` becomes `components.select` and so on; lists become JSON text."""
    fields: dict[str, dict[str, None]] = {}
    rows = []
    for record in records:
        row = {}
        for field, value in record.items():
            names = fields.setdefault(field, {})
            for name, cell in _cells(field, value):
                names[name] = None
                row[name] = json.dumps(cell, ensure_ascii=False) if isinstance(cell, list | dict) else cell
        rows.append(row)
    return [name for field, names in fields.items() for name in names or [field]], rows


def _cells(field: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict):
        yield from ((f"{field}.{key}", item) for key, item in value.items())
    elif value is not None:
        yield field, value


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
