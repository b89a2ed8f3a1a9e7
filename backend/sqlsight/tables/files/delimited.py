"""CSV and TSV, read as a stream so that a large file is never held as Python objects."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from sqlsight.formats.files.csv_rows import NO_SEPARATOR, NumberedRow, read_rows, separators
from sqlsight.formats.files.text import decoding
from sqlsight.progress import Progress
from sqlsight.tables.files.grid import OPENING_ROWS, read_grid
from sqlsight.tables.files.raw import RawTable

_EXCEL_HINT = re.compile(r'"?sep=([^"\r\n])"?\s*')
_DECIMAL_COMMA = re.compile(r"(-?[\d.]+(,\d+)?)?\s*")
_PROGRESS_LINES = 20_000


def read_delimited(path: Path, progress: Progress) -> list[RawTable]:
    def table(rows: Iterator[NumberedRow]) -> RawTable | None:
        return read_grid(str(path), _reported(path, rows, progress), "line", row_names=separator == "\t")

    with decoding(path, path.read_bytes()) as encoding, path.open(encoding=encoding, newline="") as file:
        separator = _separator(path, list(islice(file, OPENING_ROWS)))
        found = read_rows(path, file, separator or NO_SEPARATOR, table)
    return [found] if found else []


def _separator(path: Path, lines: list[str]) -> str | None:
    """The one that splits the most lines alike. None for a single column."""
    if lines and (hint := _EXCEL_HINT.fullmatch(lines[0])):
        return hint[1]

    def fit(separator: str) -> tuple[int, int]:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if any(map(str.strip, row)))
        return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))

    if lines and set(separators(path)).isdisjoint(lines[0]) and all(map(_DECIMAL_COMMA.fullmatch, lines[1:])):
        return None
    # Names and decimals hold commas far more often than semicolons or tabs.
    best = max(separators(path), key=lambda separator: (fit(separator), separator in ";\t"))
    unsplit = sum(len(row) == 1 for row in csv.reader(lines, delimiter=best, skipinitialspace=True))
    first_is_split = best in next((line for line in lines if line.strip()), "")
    return best if first_is_split or fit(best)[0] > unsplit else None


def _reported(path: Path, rows: Iterator[NumberedRow], progress: Progress) -> Iterator[NumberedRow]:
    """Without Excel's hint."""
    for count, (line, cells) in enumerate(rows):
        if count % _PROGRESS_LINES == 0:
            progress(f"Reading {path.name}", count, None)
        if count or not (cells and cells[0].startswith("sep=")):
            yield line, cells
