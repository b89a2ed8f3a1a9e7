"""Excel and OpenDocument workbooks."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlsight.errors import InputError
from sqlsight.formats.files.content import Table
from sqlsight.formats.files.grid import find_header, grid_table
from sqlsight.formats.wording import listed

if TYPE_CHECKING:
    from python_calamine import CalamineSheet


def visible_sheets(path: Path) -> dict[str, list[list[Any]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with CalamineWorkbook.from_path(path) as book:
            visible = [
                sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible
            ]
            merges = path.suffix.lower() != ".ods"
            return {
                name: _cells(book.get_sheet_by_name(name, load_merged_cells=merges), merges)
                for name in visible
            }
    except CalamineError as error:
        raise InputError(f"{path} cannot be opened as a workbook: {error}") from None


def read_excel(path: Path, named: Mapping[str, str]) -> Table:
    grids = visible_sheets(path)
    headers = {name: find_header(grid, named) for name, grid in grids.items() if grid}
    if not headers:
        raise InputError(f"{path} is empty.")
    most = max(header.recognised for header in headers.values())
    best = [name for name, header in headers.items() if header.recognised == most]
    if most and len(best) > 1:
        raise InputError(f"{path}: the sheets {listed(best)} fit equally well. Hide or remove all but one.")
    grid = [(f"row {number}", cells) for number, cells in enumerate(grids[best[0]], 1)]
    return grid_table(path, grid, headers[best[0]])


def _cells(sheet: "CalamineSheet", merges: bool) -> list[list[Any]]:
    rows: list[list[Any]] = [
        # Excel keeps every number as a float.
        [int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in row]
        for row in sheet.to_python(skip_empty_area=False)
    ]
    # A cell merged downwards, such as a database's name, speaks for each of its rows.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if merges else []:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = rows[top][left]
    return rows
