"""Turns the cells of any format into values that can be scored, stored and written again."""

import math
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

MAX_DEPTH = 32
_SURROGATE = re.compile("[\ud800-\udfff]")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class CellError(Exception):
    """The cause alone; whoever reads the row adds the file and the place."""


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def checked(text: str) -> str:
    if found := _UNSTORABLE.search(text):
        what = "a NUL character" if found[0] == "\0" else "half of a surrogate pair"
        raise CellError(f"the text holds {what} (U+{ord(found[0]):04X}). Remove it.")
    return text


def as_text(value: object, what: str) -> str | None:
    if isinstance(value, list | dict):
        raise CellError(f"the {what} is a list or an object where text belongs.")
    return None if value is None else checked(str(value))


def as_sql(value: object) -> str:
    """One damaged query must not end a run, so it is scored and not refused."""
    text = "" if value is None else str(value)
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def as_id(value: object) -> str | int | None:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and abs(value) < 2**63:
        return value
    return (as_text(value, "id") or "").strip() or None


def as_json(value: object, depth: int = 0) -> Any:
    if isinstance(value, str):
        return checked(value)
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if value is None or (isinstance(value, int) and abs(value) < 2**63):
        return value
    if depth == MAX_DEPTH:
        raise CellError(f"a value is nested more than {MAX_DEPTH} deep.")
    if isinstance(value, Mapping):
        return {checked(str(key)): as_json(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item, depth + 1) for item in value]
    return checked(str(value))
