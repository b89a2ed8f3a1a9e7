"""Finds the table in a grid of cells, under whatever title and blank rows people put above it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from sqlsight.errors import InputError
from sqlsight.formats.files.content import Table
from sqlsight.formats.roles import find_roles, plain
from sqlsight.formats.spreadsheet import export_spelling, is_export, unflatten
from sqlsight.formats.values import is_blank
from sqlsight.formats.wording import counted, quoted
from sqlsight.sql.extraction import starts_like_query

HEADER_SEARCH_ROWS = 30
PlacedRow = tuple[str, Sequence[Any]]


class Header(NamedTuple):
    recognised: int
    position: int
    names: list[str]


def find_header(rows: Iterable[Sequence[Any]], named: Mapping[str, str]) -> Header:
    """The first row with the most known column names; with none, the first of the widest rows."""
    candidates = [Header(0, 0, [])]
    for position, row in enumerate(islice(rows, HEADER_SEARCH_ROWS)):
        names = ["" if cell is None else str(cell).strip() for cell in row]
        names = export_spelling(names)
        recognised = len(find_roles(names, named))
        # Split at its commas, `SELECT a, id, type, b` has known names too.
        if not (recognised and " " in names[0] and starts_like_query(names[0])):
            candidates.append(Header(recognised, position, names))
    return max(candidates, key=lambda row: row.recognised * 10**6 or sum(map(bool, row.names)))


def grid_table(path: Path, grid: Sequence[PlacedRow], header: Header) -> Table:
    if not any(header.names):
        raise InputError(f"{path} is empty.")
    header_place, header_cells = grid[header.position]
    body = [(place, cells) for place, cells in grid[header.position + 1 :] if cells != header_cells]
    columns = _name_columns(header.names, body)
    _refuse_repeats(f"{path}, {header_place}", header.names)
    export = is_export(header.names)
    rows: list[dict[str, Any]] = []
    for place, cells in body:
        if not all(map(is_blank, cells[len(header.names) :])):
            raise too_many_cells(f"{path}, {place}", len(cells), len(header.names))
        if all(map(is_blank, cells)):
            rows.append({})
            continue
        row = {
            name: cells[at] if at < len(cells) and cells[at] != "" else None for name, at in columns.items()
        }
        rows.append(unflatten(row) if export else row)
    return Table(path, list(columns), rows, [place for place, _ in body])


def too_many_cells(where: str, cells: int, width: int) -> InputError:
    return InputError(
        f"{where}: {counted(cells, 'cell')} under a header of {width}. "
        "Put double quotes around text that holds the separator."
    )


def _name_columns(names: list[str], body: list[PlacedRow]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, name in enumerate(names):
        if name and name not in columns:
            columns[name] = at
        elif any(at < len(cells) and not is_blank(cells[at]) for _, cells in body):
            columns[f"{name or 'column'} {at + 1}"] = at
    return columns


def _refuse_repeats(where: str, names: list[str]) -> None:
    spellings = [plain(name) for name in names]
    for name in find_roles(names, {}).values():
        if spellings.count(plain(name)) > 1:
            raise InputError(f"{where}: two columns are called {quoted(name)}. Rename or remove one.")
