"""CSV and TSV, with whichever separator reveals the header."""

import csv
import io
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sqlsight.formats.files.content import Table
from sqlsight.formats.files.csv_rows import NO_SEPARATOR, NumberedRow, read_rows, separators
from sqlsight.formats.files.grid import find_header, grid_table
from sqlsight.formats.files.text import read_text
from sqlsight.formats.spreadsheet import is_export, unguard

_SCALAR = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{1,20})?|true|false")


def read_delimited(path: Path, named: Mapping[str, str]) -> Table:
    return parse_delimited(path, read_text(path), named)


def parse_delimited(path: Path, text: str, named: Mapping[str, str]) -> Table:
    unix_text = re.sub(r"\r+\n", "\n", text)
    opening = unix_text[:100_000]
    headers = {
        separator: find_header(
            csv.reader(io.StringIO(opening, newline=""), delimiter=separator, skipinitialspace=True), named
        )
        for separator in separators(path)
    }
    separator = max(headers, key=lambda each: (headers[each].recognised, len(headers[each].names)))
    header = headers[separator]
    export = is_export(header.names)
    if len(header.names) == 1:
        # With one column nothing needs separating, and people leave the quotes off.
        separator = NO_SEPARATOR
    grid = _split(path, text if export else unix_text, separator)
    if export:
        grid = [(place, [unguard(cell) for cell in cells]) for place, cells in grid]
    _read_scalars([cells for _, cells in grid[header.position + 1 :]], len(header.names))
    return grid_table(path, grid, header)


def _split(path: Path, text: str, separator: str) -> list[tuple[str, list[Any]]]:
    rows: list[NumberedRow] = read_rows(path, io.StringIO(text, newline=""), separator, list)
    while rows and not rows[-1][1]:
        rows.pop()
    return [(f"line {line}", cells) for line, cells in rows]


def _read_scalars(rows: list[list[Any]], width: int) -> None:
    """A column becomes numbers or booleans only if that changes no spelling: 007 and 1.10 stay text."""
    for at in range(width):
        filled = [row for row in rows if at < len(row) and row[at]]
        if all(_SCALAR.fullmatch(row[at]) and json.dumps(json.loads(row[at])) == row[at] for row in filled):
            for row in filled:
                row[at] = json.loads(row[at])
