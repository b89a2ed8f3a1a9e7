"""Finds the table among the titles, blank rows and totals that people put around it."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

import pyarrow as pa

from sqlsight.errors import InputError
from sqlsight.formats.files.csv_rows import NumberedRow
from sqlsight.formats.files.grid import too_many_cells
from sqlsight.formats.wording import counted, quoted
from sqlsight.tables.files.raw import BATCH_CELLS, RawTable, check_size

OPENING_ROWS = 200
_CLOSING_ROWS = 10
_NUMBER = re.compile(r"[-+($€£]*\d[\d.,' ]*[ %€)]*")
_UNIT = re.compile(r"(?!n/?a$|nan$|null$|none$|[-?.#])\D{1,12}", re.IGNORECASE)
_YEAR = re.compile(r"(1[89]|20)\d\d")
_TOTAL = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)


def read_grid(origin: str, rows: Iterator[NumberedRow], row_word: str) -> RawTable | None:
    """None where every cell is blank."""
    rows = (row for row in rows if "".join(row[1]).strip())
    opening = list(islice(rows, OPENING_ROWS))
    if not opening:
        return None
    position = _header_position([cells for _, cells in opening])
    number, header = opening[position]
    if position + 1 < len(opening) and _is_data(header, opening[position + 1][1]):
        raise InputError(
            f"{origin}, {row_word} {number}: this looks like data, not names. Add a row of column names."
        )
    notes = [f"Skipped {counted(position, row_word)} above the header"] if position else []
    below = opening[position + 1 :]
    if len(below) > 2 and _is_units([cells for _, cells in below]):
        notes.append(f"Skipped {row_word} {below.pop(0)[0]}, which gives units")
    body = (row for row in chain(below, rows) if row[1] != header)
    chunks: list[list[pa.Array]] = [[] for _ in header]
    numbers = array("l")
    check_size(origin, 0, len(header))
    batch = list(islice(body, _CLOSING_ROWS))
    while batch:
        batch += islice(body, BATCH_CELLS // len(header))
        if following := list(islice(body, _CLOSING_ROWS)):
            # The last rows are held back until it is known that they are the last.
            batch, following = batch[:-_CLOSING_ROWS], batch[-_CLOSING_ROWS:] + following
        else:
            for number, cells in _take_footer(batch, len(header)):
                notes.append(f"Skipped {row_word} {number}, below the data: {quoted(_filled(cells)[0])}")
        numbers.extend(number for number, _ in batch)
        check_size(origin, len(numbers), len(header))
        even = [row[1] if len(row[1]) == len(header) else _fit(origin, row, len(header)) for row in batch]
        for chunk, column in zip(chunks, zip(*even, strict=True), strict=False):
            chunk.append(pa.array(column, pa.string()))
        batch = following
    columns = [pa.chunked_array(chunk, pa.string()) for chunk in chunks]
    return RawTable(origin, header, columns, numbers, row_word, notes=notes)


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def _header_position(rows: list[list[str]]) -> int:
    """The first row that names the columns in common use. An index column often has no name."""
    used = [{at for at, cell in enumerate(row) if cell.strip()} for row in rows]
    first, widest = min(map(min, used)), max(map(len, used))
    common = {at for at, count in Counter(chain(*used)).items() if count > len(rows) / 2}
    for position, (row, own) in enumerate(zip(rows, used, strict=True)):
        named = own | {first}
        is_detail = len(own) == 2 and _filled(row)[0].endswith(":")
        if not is_detail and (len(named) >= 0.8 * widest or (named >= common and len(named) > widest / 2)):
            return position
    return 0


def _is_data(header: list[str], below: list[str]) -> bool:
    """Numbers above numbers, unless they are years or count the columns off."""
    above = [own.strip() for own, cell in zip(header, below, strict=False) if _NUMBER.fullmatch(cell.strip())]
    if not above or not all(map(_NUMBER.fullmatch, above)) or all(map(_YEAR.fullmatch, above)):
        return False
    numbers = [int(name) for name in _filled(header) if name.isdecimal() and len(name) < 5]
    return len(numbers) < 2 or numbers != list(range(numbers[0], numbers[0] + len(numbers)))


def _is_units(rows: list[list[str]]) -> bool:
    """Whether the first row has nothing but short labels, each above a column of numbers."""
    labels = {at: cell.strip() for at, cell in enumerate(rows[0]) if cell.strip(" -")}
    columns = [_filled([row[at] for row in rows[1:] if at < len(row)]) for at in labels]
    are_numbers = all(cells and all(map(_NUMBER.fullmatch, cells)) for cells in columns)
    return bool(labels) and len(rows[0]) > 1 and are_numbers and all(map(_UNIT.fullmatch, labels.values()))


def _take_footer(rows: list[NumberedRow], width: int) -> list[NumberedRow]:
    """Removes lone remarks that a blank row sets apart, a closing code fence, and a row of totals."""
    end = start = len(rows)
    while width > 2 and start > max(1, len(rows) - _CLOSING_ROWS) and len(_filled(rows[start - 1][1])) == 1:
        start -= 1
        if rows[start][0] > rows[start - 1][0] + 1 and not _NUMBER.fullmatch(_filled(rows[start][1])[0]):
            end = start
    label, *figures = _filled(rows[end - 1][1])
    is_total = _TOTAL.fullmatch(label) and figures and all(map(_NUMBER.fullmatch, figures))
    if label == "```" or (is_total and end > 2):
        end -= 1
    footer, rows[end:] = rows[end:], []
    return footer


def _fit(origin: str, row: NumberedRow, width: int) -> list[str]:
    number, cells = row
    if _filled(cells[width:]):
        raise too_many_cells(f"{origin}, line {number}", len(cells), width)
    return (cells + [""] * width)[:width]
