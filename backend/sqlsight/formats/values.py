"""Turns the cells of any format into values that can be scored, stored and written again."""

import json
import math
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from sqlsight.literals import parse_literal
from sqlsight.metrics.answers.printed import list_items, unwrapped
from sqlsight.records import ANSWER_TYPES, AnswerType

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


def as_answer(value: object) -> str:
    """Whether it can be read is for scoring to say, so that one bad answer does not end the run."""
    if isinstance(value, list | tuple | dict):
        return as_sql(json.dumps(value, ensure_ascii=False, default=str))
    return as_sql(value)


def answer_type(value: object) -> AnswerType | None:
    spelling = "".join(str(value).lower().split())
    return next((name for name in ANSWER_TYPES if name == spelling), None)


def as_names(value: object) -> list[str] | None:
    """A list of column names or types. DataBench saves them as text, quoted or not."""
    if is_blank(value):
        return None
    if isinstance(value, list | tuple):
        return [as_sql(name) for name in value]
    if isinstance(listed := parse_literal(as_sql(value)), list):
        return as_names(listed)
    return [as_sql(unwrapped(name)) for name in list_items(as_sql(value)).texts]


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
