"""CSV that a spreadsheet can open safely."""

import csv
from collections.abc import Iterable
from pathlib import Path

from sqlsight.formats.spreadsheet import Record, flatten, guard


def write_csv(records: Iterable[Record], path: Path) -> None:
    header, rows = flatten(records)
    # Without the byte-order mark, Excel reads UTF-8 as a Windows code page.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(header)
        writer.writerows([_cell(row.get(name)) for name in header] for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    return guard(value) if isinstance(value, str) else value
