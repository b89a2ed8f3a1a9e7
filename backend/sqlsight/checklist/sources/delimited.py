"""CSV and TSV, read as a stream so that a large file is never held as Python objects."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from sqlsight.checklist.sources.grid import OPENING_ROWS, NumberedRow, read_grid
from sqlsight.checklist.sources.raw import RawTable
from sqlsight.errors import InputError
from sqlsight.formats.files.text import text_encoding
from sqlsight.progress import Progress

_EXCEL_HINT = re.compile(r'"?sep=([^"\r\n])"?\s*')
_PROGRESS_LINES = 20_000


class _QuotingError(InputError):
    pass


def read_delimited(path: Path, progress: Progress) -> list[RawTable]:
    csv.field_size_limit(2**31 - 1)
    with path.open(encoding=text_encoding(path, path.read_bytes()), newline="") as file:
        separator = _separator(path, list(islice(file, OPENING_ROWS)))

        def read(quoting: bool) -> RawTable | None:
            file.seek(0)
            return read_grid(str(path), _rows(path, file, separator, quoting, progress), "line")

        try:
            table = read(quoting=True)
        except _QuotingError:
            if separator != "\t":
                raise
            # Most programs that write tabs do not quote, so a quotation mark is then only text.
            table = read(quoting=False)
    return [table] if table else []


def _separator(path: Path, lines: list[str]) -> str | None:
    """The one that splits the most lines alike. None for a single column."""
    if lines and (hint := _EXCEL_HINT.fullmatch(lines[0])):
        return hint[1]

    def fit(separator: str) -> tuple[int, int]:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if any(map(str.strip, row)))
        return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))

    best = max(",;\t|" if path.suffix.lower() == ".csv" else "\t,;|", key=fit)
    unsplit = sum(len(row) == 1 for row in csv.reader(lines, delimiter=best, skipinitialspace=True))
    first_is_split = best in next((line for line in lines if line.strip()), "")
    return best if first_is_split or fit(best)[0] > unsplit else None


def _rows(
    path: Path, lines: Iterable[str], separator: str | None, quoting: bool, progress: Progress
) -> Iterator[NumberedRow]:
    reader = csv.reader(
        lines,
        delimiter=separator or "\x1f",
        quoting=csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for count, cells in enumerate(reader):
            if count % _PROGRESS_LINES == 0:
                progress(f"Reading {path.name}", count, None)
            if count or not (cells and cells[0].startswith("sep=")):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise _QuotingError(
            f"{path}, line {line}: a quoted cell is not closed where it ends. "
            'Inside quotes, write each " as "".'
        ) from None
