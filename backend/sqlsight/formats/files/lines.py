"""Plain text: one query on each line."""

from collections.abc import Mapping
from pathlib import Path

from sqlsight.formats.files.content import Content, Lines
from sqlsight.formats.files.delimited import parse_delimited
from sqlsight.formats.files.text import read_text, split_lines
from sqlsight.formats.roles import find_roles


def read_lines(path: Path, named: Mapping[str, str]) -> Content:
    text = read_text(path)
    lines = split_lines(text)
    # Excel gives tab-separated tables the extension .txt.
    if any(_is_header(line, named) for line in lines[:5]):
        return parse_delimited(path, text, named)
    total = len(lines)
    while lines and not lines[-1].strip():
        lines.pop()
    return Lines(path, lines, total - len(lines))


def _is_header(line: str, named: Mapping[str, str]) -> bool:
    roles = find_roles(line.split("\t"), named)
    return len(roles) > 1 and ("gold" in roles or "prediction" in roles)
