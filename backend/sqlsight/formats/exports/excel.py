"""An Excel workbook in which every text is a text cell, and none is cut."""

import re
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlsight.errors import InputError
from sqlsight.formats.exports.spool import Spool, spooled
from sqlsight.formats.spreadsheet import Flattener, Record, continued

MAX_ROWS = 1_048_575
MAX_COLUMNS = 16_384
MAX_CELL_UNITS = 32_767
_EXACT_NUMBERS = 10**15
# XlsxWriter takes `<r>...</r>` for its own XML, and garbles Excel's `_x0041_` escapes when they overlap.
# Such text is broken at these points, and runs on into the next column like any that is too long.
_MISWRITTEN = re.compile(r"(?<=</r)(?=>)|(?<=_)(?=x[0-9A-Fa-f]{4}(?:_x|_?[\0-\x1f\ufffe\uffff]))")
_WIDE = ("question", "gold", "prediction", "evidence", "error")


def write_excel(records: Iterable[Record], path: Path) -> None:
    flattener, widths = Flattener(), dict[str, int]()
    with spooled((_fitted(flattener.row(record), widths) for record in records), path.parent) as rows:
        header = [continued(name, at) for name in flattener.header for at in range(widths.get(name, 1))]
        if len(rows) > MAX_ROWS or len(header) > MAX_COLUMNS:
            raise InputError(
                f"{len(rows):,} rows of {len(header):,} columns do not fit in an Excel sheet, which takes "
                f"{MAX_ROWS:,} of {MAX_COLUMNS:,}. Export fewer, or use .csv or .jsonl."
            )
        with TemporaryDirectory(prefix=".sqlsight-", dir=path.parent) as scratch:
            path.write_bytes(_workbook(header, rows, scratch))


def _fitted(row: Record, widths: dict[str, int]) -> Record:
    """Notes in `widths` how many columns a name needs, where that is more than one."""
    for name, value in list(row.items()):
        if isinstance(value, str) and (len(value) > MAX_CELL_UNITS // 2 or _is_miswritten(value)):
            pieces = _pieces(value)
            row.update((continued(name, number), piece) for number, piece in enumerate(pieces))
            widths[name] = max(widths.get(name, 1), len(pieces))
    return row


def _is_miswritten(text: str) -> bool:
    # The pattern has nothing fixed to look for, which makes it slow on every text.
    return ("</r>" in text or "_x" in text) and bool(_MISWRITTEN.search(text))


class _Unclosed(BytesIO):
    """After a failure XlsxWriter leaves its zip open, which then writes its ending when it is collected."""

    def close(self) -> None:
        pass


def _workbook(header: list[str], rows: Spool, scratch: str) -> bytes:
    import xlsxwriter

    options = {"constant_memory": True, "use_zip64": True, "tmpdir": scratch}
    try:
        with xlsxwriter.Workbook(content := _Unclosed(), options) as book:
            _write_sheet(book, header, rows)
    except xlsxwriter.exceptions.FileCreateError as error:
        raise error.args[0] from None
    return content.getvalue()


def _write_sheet(book: Any, header: list[str], rows: Spool) -> None:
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
    return [part[at : at + size] for part in _MISWRITTEN.split(text) for at in range(0, len(part), size)]


def _write_cell(sheet: Any, row: int, column: int, value: object) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif isinstance(value, int | float) and abs(value) < _EXACT_NUMBERS:
        sheet.write_number(row, column, value)
    else:
        sheet.write_string(row, column, str(value))
