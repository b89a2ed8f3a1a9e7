"""Finds the table among the titles, blank rows and totals that people put around it."""

from array import array
from collections.abc import Iterator
from itertools import chain, islice

import pyarrow as pa

from sqlsight.errors import InputError
from sqlsight.formats.files.csv_rows import NumberedRow
from sqlsight.formats.files.grid import too_many_cells
from sqlsight.formats.wording import counted
from sqlsight.tables.files.footer import drop_footer
from sqlsight.tables.files.header import filled, header_position, is_data, is_rule, is_units
from sqlsight.tables.files.raw import BATCH_CELLS, RawTable, check_size

OPENING_ROWS = 200


def read_grid(
    origin: str, rows: Iterator[NumberedRow], row_word: str, *, row_names: bool = False
) -> RawTable | None:
    """None where every cell is blank. With `row_names`, the header may lack its first cell, as R's does."""
    rows = (row for row in rows if "".join(row[1]).strip())
    opening = list(islice(rows, OPENING_ROWS))
    if not opening:
        return None
    position = header_position(opening)
    (number, header), *below = opening[position:]
    if below and is_data(header, below[0][1]):
        raise InputError(
            f"{origin}, {row_word} {number}: this looks like data, not names. Add a row of column names."
        )
    notes = [f"Skipped {counted(position, row_word)} above the header"] if position else []
    if row_names and _has_row_names(header, [cells for _, cells in below]):
        header = ["", *header]
        notes.append("The header is one cell short, so the first column is read as row names")
    if below and is_rule(header, below[0][1]):
        del below[0]
    if len(below) > 2 and is_units([cells for _, cells in below]):
        notes.append(f"Skipped {row_word} {below.pop(0)[0]}, which gives units")
    body = (row for row in chain(below, rows) if row[1] != header)
    chunks: list[list[pa.Array]] = [[] for _ in header]
    numbers = array("l")
    check_size(origin, 0, len(header))
    while batch := list(islice(body, BATCH_CELLS // len(header))):
        numbers.extend(number for number, _ in batch)
        check_size(origin, len(numbers), len(header))
        even = [row[1] if len(row[1]) == len(header) else _fit(origin, row, len(header)) for row in batch]
        for chunk, column in zip(chunks, zip(*even, strict=True), strict=True):
            chunk.append(pa.array(column, pa.string()))
    columns = [pa.chunked_array(chunk, pa.string()) for chunk in chunks]
    table = RawTable(origin, header, columns, numbers, row_word, notes=notes)
    drop_footer(table)
    return table


def _has_row_names(header: list[str], rows: list[list[str]]) -> bool:
    are_longer = {len(row) for row in rows} == {len(header) + 1} and any(row[-1].strip() for row in rows)
    return are_longer and len({row[0] for row in rows}) == len(rows)


def _fit(origin: str, row: NumberedRow, width: int) -> list[str]:
    number, cells = row
    if filled(cells[width:]):
        raise too_many_cells(f"{origin}, line {number}", len(cells), width)
    return (cells + [""] * width)[:width]
