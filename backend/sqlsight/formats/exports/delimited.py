"""CSV that a spreadsheet can open safely."""

import csv
from collections.abc import Iterable
from pathlib import Path

from sqlsight.formats.exports.spool import spooled
from sqlsight.formats.spreadsheet import Flattener, Record, guard


def write_csv(records: Iterable[Record], path: Path) -> None:
    flattener = Flattener()
    # Without the byte-order mark, Excel reads UTF-8 as a Windows code page.
    with (
        spooled(map(flattener.row, records), path.parent) as rows,
        path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        header = flattener.header
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(header)
        writer.writerows(map(_cell, map(row.get, header)) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    return guard(value) if isinstance(value, str) else value
