"""Plain text: one query on each line."""

import re
from collections.abc import Mapping
from pathlib import Path

from sqlsight.formats.files.content import Content, Lines
from sqlsight.formats.files.delimited import parse_delimited
from sqlsight.formats.files.grid import HEADER_SEARCH_ROWS
from sqlsight.formats.files.text import read_text, split_lines
from sqlsight.formats.roles import find_roles

_QUOTED = re.compile(r'"([^"]*+(?>(?:""[^"]*+)*))"(\t[^\t]*)?')


def read_lines(path: Path, named: Mapping[str, str]) -> Content:
    text = read_text(path)
    lines = split_lines(text)
    # Excel gives tab-separated tables the extension .txt.
    if any(_is_header(line, named) for line in lines[:HEADER_SEARCH_ROWS]):
        return parse_delimited(path, text, named)
    total = len(lines)
    while lines and not lines[-1].strip():
        lines.pop()
    return Lines(path, _unquoted(lines), total - len(lines))


def _is_header(line: str, named: Mapping[str, str]) -> bool:
    roles = find_roles(line.split("\t"), named)
    return len(roles) > 1 and not roles.keys().isdisjoint(("gold", "prediction", "answer", "code"))


def _unquoted(lines: list[str]) -> list[str]:
    """Excel and pandas quote every line that needs it. A model's stray quotes follow no such rule."""
    if not all(_QUOTED.fullmatch(line) for line in lines if '"' in line):
        return lines
    doubled = any('""' in line[1:-1] for line in lines)
    with_commas = [line for line in lines if "," in line]
    if not doubled and not (with_commas and all(line.startswith('"') for line in with_commas)):
        return lines
    return [
        cell[1].replace('""', '"') + (cell[2] or "").replace('"', "")
        if (cell := _QUOTED.fullmatch(line))
        else line
        for line in lines
    ]
