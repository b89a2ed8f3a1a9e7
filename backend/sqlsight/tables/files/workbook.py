"""Each visible sheet of a workbook is a table."""

from pathlib import Path

from sqlsight.formats.files.excel import visible_sheets
from sqlsight.formats.wording import listed
from sqlsight.progress import Progress
from sqlsight.tables.files.grid import read_grid
from sqlsight.tables.files.raw import RawTable

_REMARK_ROWS = 3


def read_workbook(path: Path, progress: Progress) -> list[RawTable]:
    progress(f"Reading {path.name}", 0, None)
    tables = []
    for sheet, grid in visible_sheets(path).items():
        rows = ((number, list(map(_text, row))) for number, row in enumerate(grid, 1))
        if table := read_grid(f"{path}, sheet {sheet!r}", rows, "row"):
            table.sheet = sheet
            table.true_decimals = {at for row in grid for at, it in enumerate(row) if isinstance(it, float)}
            tables.append(table)
    real = [table for table in tables if len(table.names) > 1 or len(table.row_numbers) > _REMARK_ROWS]
    if real and (skipped := [table.sheet for table in tables if table not in real]):
        real[0].notes.append(f"Skipped as only remarks: the sheet {listed(skipped)}")
    return real or tables


def _text(cell: object) -> str:
    """A column may mix true numbers and dates with typed ones, so all are read from text."""
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
