"""Finds the row of names among the titles above a table and the units below them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest

from sqlsight.formats.files.csv_rows import NumberedRow

NUMBER = re.compile(r"[-+($€£]*\d[\d.,' ]*[ %€)]*")
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}([ T][\d:.]+)?")
_UNIT = re.compile(r"(?!n/?a$|nan$|null$|none$|\+?inf(inity)?$|\\N$|<na>$|[-?.#])\D{1,12}", re.IGNORECASE)
_YEAR = re.compile(r"(1[89]|20)\d\d")
_RULE = re.compile(r":?-+:?")


def filled(cells: Sequence[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def are_adjacent(above: NumberedRow, below: NumberedRow) -> bool:
    """No blank row is between them. A cell may take several lines."""
    return below[0] <= above[0] + 1 + sum(cell.count("\n") for cell in above[1])


def header_position(rows: list[NumberedRow]) -> int:
    position = _first_full_row(rows)
    if _is_dated_title(rows[position : position + 3]):
        return position + 1
    if position and are_adjacent(*rows[position - 1 : position + 1]):
        (_, above), (_, own), *below = rows[position - 1 :]
        unnamed = {at for at, name in enumerate(above) if not name.strip()}
        recurs = any(
            at not in unnamed and cell.strip() and cell == other
            for _, row in below
            if row != own
            for at, (cell, other) in enumerate(zip(own, row, strict=False))
        )
        is_first_of_data = below and (is_data(own, below[0][1]) or (recurs and not _tops_numbers(own, below)))
        if is_first_of_data and _names_enough(above, own):
            return position - 1
    return position


def _names_enough(header: list[str], row: list[str]) -> bool:
    """Most of the columns, or every one of numbers. A title names only the first."""
    if not filled(header[1:]) or _is_detail(header):
        return False
    pairs = zip_longest(header, row, fillvalue="")
    above_numbers = [name.strip() for name, cell in pairs if NUMBER.fullmatch(cell.strip())]
    return 2 * len(filled(header)) > len(filled(row)) or (bool(above_numbers) and all(above_numbers))


def _first_full_row(rows: list[NumberedRow]) -> int:
    """The first row that names the columns in common use. An index column often has no name."""
    used = [{at for at, cell in enumerate(row) if cell.strip()} for _, row in rows]
    first, widest = min(map(min, used)), max(map(len, used))
    common = {at for at, count in Counter(chain(*used)).items() if count > len(rows) / 2}
    for position, ((_, row), own) in enumerate(zip(rows, used, strict=True)):
        named = own | {first}
        is_full = len(named) >= 0.8 * widest or (named >= common and len(named) > widest / 2)
        if is_full and not _is_detail(row):
            return position
    return 0


def _is_detail(row: list[str]) -> bool:
    """Such as `Exported by:` and a name."""
    cells = filled(row)
    return len(cells) == 2 and cells[0].endswith(":")


def _is_dated_title(rows: list[NumberedRow]) -> bool:
    """Such as `Report` and a date, above names that top numbers. It is as wide as a table of two columns."""
    cells = filled(rows[0][1])
    if len(rows) < 3 or len(cells) != 2 or _DATE.fullmatch(cells[0]) or not _DATE.fullmatch(cells[1]):
        return False
    names = filled(rows[1][1])
    return len(names) > 1 and not any(map(NUMBER.fullmatch, names)) and _tops_numbers(rows[1][1], rows[2:])


def _tops_numbers(row: list[str], below: list[NumberedRow]) -> bool:
    pairs = zip(row, below[0][1], strict=False)
    return any(NUMBER.fullmatch(cell.strip()) and own.strip() for own, cell in pairs)


def is_data(header: list[str], below: list[str]) -> bool:
    """Numbers above numbers, unless years or a count of the columns; or else dates above dates."""
    pairs = [(own.strip(), cell.strip()) for own, cell in zip(header, below, strict=False)]
    above = [own for own, cell in pairs if NUMBER.fullmatch(cell)]
    if not above:
        return any(_DATE.fullmatch(own) and _DATE.fullmatch(cell) for own, cell in pairs)
    if not all(map(NUMBER.fullmatch, above)) or all(map(_YEAR.fullmatch, above)):
        return False
    numbers = [int(name) for name in filled(header) if name.isdecimal() and len(name) < 5]
    return len(numbers) < 2 or numbers != list(range(numbers[0], numbers[0] + len(numbers)))


def is_rule(header: list[str], row: list[str]) -> bool:
    """What Markdown and database shells draw under every name. Lone dashes are missing values."""
    cells = filled(row)
    return len(cells) == len(filled(header)) and all(map(_RULE.fullmatch, cells)) and "--" in " ".join(cells)


def is_units(rows: list[list[str]]) -> bool:
    """Whether the first row has nothing but short labels, each above a column of numbers."""
    labels = {at: cell.strip() for at, cell in enumerate(rows[0]) if cell.strip(" -")}
    columns = [filled([row[at] for row in rows[1:] if at < len(row)]) for at in labels]
    are_numbers = all(cells and all(map(NUMBER.fullmatch, cells)) for cells in columns)
    return bool(labels) and len(rows[0]) > 1 and are_numbers and all(map(_UNIT.fullmatch, labels.values()))
