"""JSON and JSON Lines, under either's extension."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from sqlsight.errors import InputError
from sqlsight.formats.files.content import Table
from sqlsight.formats.files.text import read_text, split_lines
from sqlsight.formats.roles import find_roles
from sqlsight.formats.wording import quoted

_OBJECT_PER_LINE = re.compile(r"""\s*(\{[^\r\n]*\}|"[^\r\n]*")\s*[\r\n]\s*\ufeff?[{"]""")
_decoder = partial(json.JSONDecoder, strict=False, parse_constant=lambda _: None)
_PLAIN_DECODER = _decoder()


def read_json(path: Path, named: Mapping[str, str]) -> Table:
    text = read_text(path)
    if _OBJECT_PER_LINE.match(text):
        lines = [(number, line) for number, line in enumerate(split_lines(text), 1) if line.strip()]
        values = [parse_json(path, line, number) for number, line in lines]
        return _table(path, values, [f"line {number}" for number, _ in lines])
    document = parse_json(path, text, unique_keys=text.lstrip().startswith("{"))
    rows = _rows_of(path, document, named) if isinstance(document, dict) else document
    if isinstance(rows, dict):
        table = _table(path, list(rows.values()), [f"key {quoted(key)}" for key in rows])
        return replace(table, keys=list(rows), is_frame=rows is not document)
    values = rows if isinstance(rows, list) else [rows]
    return _table(path, values, [f"entry {number}" for number in range(1, len(values) + 1)])


def parse_json(path: Path, text: str, line: int = 1, *, unique_keys: bool = False) -> Any:
    def refuse_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        unique = dict(pairs)
        if len(unique) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise InputError(f"{path}: duplicate key {quoted(key)}. Keep one of its values.")
        return unique

    try:
        return (_decoder(object_pairs_hook=refuse_repeats) if unique_keys else _PLAIN_DECODER).decode(text)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        place = f"line {line + error.lineno - 1}, column {error.colno}"
        near = quoted(text[max(error.pos - 20, 0) : error.pos + 20])
        raise InputError(
            f"{path}, {place}: not valid JSON ({error.msg.removesuffix(' at')}) near {near}. "
            "JSON allows no comments, code fences or trailing commas."
        ) from None
    except RecursionError:
        raise InputError(f"{path}, from line {line}: the JSON is nested too deeply.") from None
    except ValueError:
        raise InputError(f"{path}, from line {line}: a number has thousands of digits.") from None


def _rows_of(path: Path, document: dict[str, Any], named: Mapping[str, str]) -> list[Any] | dict[str, Any]:
    """Of an object that wraps a list, holds columns or is one row. They are an object if keys name them."""
    roles = find_roles(document, named)
    if roles.keys() & {"gold", "prediction", "answer", "code"}:
        columns = list(document.values())
        if all(isinstance(column, dict) for column in columns):
            return _frame_rows(document)
        if not all(isinstance(column, list) for column in columns):
            return [document]
        if len({len(column) for column in columns}) > 1:
            raise InputError(f"{path}: the lists under its keys differ in length.")
        return [dict(zip(document, cells, strict=True)) for cells in zip(*columns, strict=True)]
    lists = [value for value in document.values() if isinstance(value, list) and value]
    if len(lists) > 1:
        lists = [value for value in lists if isinstance(value[0], dict)]
    if len(lists) == 1 and not any(key.isdecimal() for key in document):
        return lists[0]
    return [document] if "question" in roles else document


def _frame_rows(columns: dict[str, dict[str, Any]]) -> list[Any] | dict[str, Any]:
    """As pandas writes them. An index of 0, 1, 2 is only its own numbering, and names nothing."""
    index = dict.fromkeys(key for column in columns.values() for key in column)
    rows = {key: {name: column.get(key) for name, column in columns.items()} for key in index}
    return list(rows.values()) if all(key == str(at) for at, key in enumerate(rows)) else rows


def _table(path: Path, values: list[Any], places: list[str]) -> Table:
    if all(isinstance(value, dict | None) for value in values):
        rows = [value or {} for value in values]
    elif sum(isinstance(value, dict) for value in values) > len(values) / 2:
        place = next(
            place for place, value in zip(places, values, strict=True) if not isinstance(value, dict | None)
        )
        raise InputError(f"{path}, {place}: expected an object like the others.")
    else:
        rows = [{"prediction": value} for value in values]
    return Table(path, list(dict.fromkeys(name for row in rows for name in row)), rows, places)
