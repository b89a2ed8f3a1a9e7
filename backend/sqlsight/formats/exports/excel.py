"""An Excel workbook in which every text is a text cell, and none is cut."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sqlsight.errors import InputError
from sqlsight.formats.spreadsheet import Record, continued, flatten

MAX_ROWS = 1_048_575
MAX_COLUMNS = 16_384
MAX_CELL_UNITS = 32_767
_EXACT_NUMBERS = 10**15
_WIDE = ("question", "gold", "prediction", "evidence", "error")


def write_excel(records: Iterable[Record], path: Path) -> None:
    import xlsxwriter

    names, rows = flatten(records)
    widths = dict.fromkeys(names, 1)
    for row in rows:
        for name, value in list(row.items()):
            if isinstance(value, str) and len(value) > MAX_CELL_UNITS // 2:
                pieces = _pieces(value)
                row.update((continued(name, number), piece) for number, piece in enumerate(pieces))
                widths[name] = max(widths[name], len(pieces))
    header = [continued(name, number) for name in names for number in range(widths[name])]
    if len(rows) > MAX_ROWS or len(header) > MAX_COLUMNS:
        raise InputError(
            f"{len(rows):,} rows of {len(header):,} columns do not fit in an Excel sheet, which takes "
            f"{MAX_ROWS:,} of {MAX_COLUMNS:,}. Export fewer, or use .csv or .jsonl."
        )
    with (
        path.open("wb") as file,
        xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True}) as book,
    ):
        sheet = book.add_worksheet("Results")
        bold = book.add_format({"bold": True})
        for column, name in enumerate(header):
            sheet.set_column(column, column, 60 if name in _WIDE else min(max(len(name) + 4, 12), 30))
            sheet.write_string(0, column, name, bold)
        for number, row in enumerate(rows, 1):
            for column, name in enumerate(header):
                if (value := row.get(name)) is not None:
                    _write_cell(sheet, number, column, value)
        sheet.freeze_panes(1, 0)
        if header:
            sheet.autofilter(0, 0, len(rows), len(header) - 1)


def _pieces(text: str) -> list[str]:
    """Excel counts UTF-16 units, two for a character past U+FFFF."""
    size = MAX_CELL_UNITS if max(text) <= "\uffff" else MAX_CELL_UNITS // 2
    return [text[start : start + size] for start in range(0, len(text), size)]


def _write_cell(sheet: Any, row: int, column: int, value: object) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif isinstance(value, int | float) and abs(value) < _EXACT_NUMBERS:
        sheet.write_number(row, column, value)
    elif (text := str(value)).startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such a string for its own XML and would write it unescaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)
