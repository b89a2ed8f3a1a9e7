"""Takes the totals and remarks off the end of a table."""

import re
from math import isclose

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sqlsight.formats.files.csv_rows import NumberedRow
from sqlsight.formats.wording import counted, quoted
from sqlsight.tables.cells.numbers import read_numbers
from sqlsight.tables.encoded import Mask
from sqlsight.tables.files.header import NUMBER, are_adjacent, filled
from sqlsight.tables.files.raw import RawTable

_CLOSING_ROWS = 10
# Smaller numbers often add up by chance.
_TELLING_SUM = 20
_TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamtergebnis|total g[eé]n[eé]ral):?", re.IGNORECASE)
# These may also name a thing, so the figures must add up.
_PERHAPS_TOTAL = re.compile(
    r"tota+l.*|.* total|all|overall|.*gesamt.*|suma|razem|итого|[合总][计計]", re.IGNORECASE
)
_STATISTIC = re.compile(r"(average|avg|mean|median|min|minimum|max|maximum|count):?", re.IGNORECASE)
_SIGN_OFF = re.compile(r"```|\(\d+ rows?( affected)?\)|\d+ rows? selected\.|Completion time: .*")


def drop_footer(table: RawTable) -> None:
    count = len(table.row_numbers)
    start = max(0, count - _CLOSING_ROWS)
    cells = zip(*(column[start:].to_pylist() for column in table.cells), strict=True)
    rows = list(zip(table.row_numbers[start:], map(list, cells), strict=True))
    end = _before_remarks(rows)
    total = _total_position(table, rows[:end], start)
    end = end if total is None else total
    for number, row in rows[end:]:
        table.notes.append(f"Skipped {table.row_word} {number}, below the data: {quoted(filled(row)[0])}")
    table.cells = [column[: start + end] for column in table.cells]
    table.row_numbers = table.row_numbers[: start + end]
    if total is not None:
        _drop_subtotals(table, rows[total][1])


def _is_remark(row: list[str]) -> bool:
    return len(filled(row)) == 1 < len(row) and not NUMBER.fullmatch(filled(row)[0])


def _before_remarks(rows: list[NumberedRow]) -> int:
    """Lone remarks that a blank row sets apart, and what a database shell or a code fence ends with."""
    end = len(rows)
    for at in reversed(range(1, len(rows))):
        first, *rest = filled(rows[at][1])
        if rest:
            break
        is_apart = (
            len(rows[at][1]) > 2 and _is_remark(rows[at][1]) and not are_adjacent(*rows[at - 1 : at + 1])
        )
        if is_apart or _SIGN_OFF.fullmatch(first):
            end = at
    return end


def _total_position(table: RawTable, rows: list[NumberedRow], start: int) -> int | None:
    """Only other statistics and remarks may follow a total."""
    for at in reversed(range(2, len(rows))):
        row = rows[at][1]
        label, *rest = filled(row)
        figures = [cell for cell in rest if NUMBER.fullmatch(cell)]
        if _TOTAL.fullmatch(label) and figures and figures == rest and at == len(rows) - 1:
            return at
        is_named = _TOTAL.fullmatch(label) or _PERHAPS_TOTAL.fullmatch(label)
        is_unnamed = not row[0].strip() and NUMBER.fullmatch(label) and figures == rest
        if is_named or (is_unnamed and pc.index(table.cells[0], "").as_py() == start + at > 2):
            is_plain = bool(_TOTAL.fullmatch(label))
            sums = [
                _closing_sum(column[: start + at + 1], least_parts=2 if is_plain else 3)
                for column, cell in zip(table.cells, row, strict=True)
                if NUMBER.fullmatch(cell.strip())
            ]
            needed = 1 if is_plain else max(len(sums), 1 if is_named else 2)
            is_total = sum(map(bool, sums)) >= needed or any(abs(it) >= _TELLING_SUM for it in sums)
            return at if is_total else None
        if not (_STATISTIC.fullmatch(label) or _is_remark(row)):
            break
    return None


def _closing_sum(column: pa.ChunkedArray, least_parts: int) -> float:
    """The last cell if it is the sum of several above it, and otherwise 0."""
    for reading in read_numbers(pc.utf8_trim_whitespace(column).combine_chunks(), insist=True):
        numbers = reading.values.fill_null(0).to_numpy().astype(np.float64)
        parts, total = numbers[:-1][np.isfinite(numbers[:-1])], numbers[-1]
        if total and np.count_nonzero(parts) >= least_parts and isclose(parts.sum(), total):
            return float(total)
    return 0


def _drop_subtotals(table: RawTable, total: list[str]) -> None:
    """A spreadsheet writes `North Total` below the rows of North, in the column of its grand total."""
    labels = next(column for column, cell in zip(table.cells, total, strict=True) if cell.strip())
    groups = pc.utf8_slice_codeunits(labels, 0, -len(" Total"))
    is_subtotal = pc.and_(pc.ends_with(labels, " Total"), pc.is_in(groups, value_set=labels))
    kept: Mask = ~is_subtotal.to_numpy()
    if filled(total)[0].lower() == "grand total" and not kept.all():
        table.notes.append(f"Skipped {counted(int((~kept).sum()), table.row_word)} of subtotals")
        table.cells = [column.filter(kept) for column in table.cells]
        table.row_numbers = np.asarray(table.row_numbers)[kept].tolist()
