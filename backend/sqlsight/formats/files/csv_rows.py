"""Lines of CSV or TSV as numbered rows, for questions, predictions and users' own tables alike."""

import csv
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TextIO, TypeVar

from sqlsight.errors import InputError

T = TypeVar("T")
NumberedRow = tuple[int, list[str]]
"""With the line on which it starts."""
NO_SEPARATOR = "\x1f"
"""For a file of one column."""

csv.field_size_limit(2**31 - 1)


class _QuotingError(InputError):
    pass


def separators(path: Path) -> str:
    """The likeliest first."""
    return ",;\t|" if path.suffix.lower() == ".csv" else "\t,;|"


def read_rows(path: Path, file: TextIO, separator: str, consume: Callable[[Iterator[NumberedRow]], T]) -> T:
    """What `consume` makes of the file's rows. It may be called twice."""
    try:
        return consume(_rows(path, file, separator, quotes=True))
    except _QuotingError:
        if (separators(path)[0] if separator == NO_SEPARATOR else separator) != "\t":
            raise
        # Most programs that write tabs do not quote, so a quotation mark is then only text.
        return consume(_rows(path, file, separator, quotes=False))


def _rows(path: Path, file: TextIO, separator: str, *, quotes: bool) -> Iterator[NumberedRow]:
    file.seek(0)
    reader = csv.reader(
        file,
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise _QuotingError(
            f"{path}, line {line}: a quoted cell is not closed where it ends. "
            'Inside quotes, write each " as "".'
        ) from None
