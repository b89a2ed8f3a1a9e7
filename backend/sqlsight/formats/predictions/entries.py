"""Predictions as a file lists them, with whatever it says about the question each belongs to."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from sqlsight.formats.files.content import Table
from sqlsight.formats.values import CellError, as_id, as_sql, as_text
from sqlsight.records import PredictionKind


class Entry(NamedTuple):
    place: str
    prediction: str
    id: str | int | None = None
    position: str | int | None = None
    question: str | None = None
    database: str | None = None
    run: str | None = None
    """Only an export of results names its runs."""
    keyed: bool = False
    """Whether the position is a JSON key, and not from a column called `index`."""
    kind: PredictionKind = "sql"


class MisalignedError(Exception):
    """Whoever opened the file puts its name in front."""

    def __init__(self, entry: Entry, cause: str) -> None:
        super().__init__(f"{entry.place}: {cause}")


def entries_in_table(table: Table, roles: Mapping[str, str]) -> list[Entry]:
    entries = []
    for place, row in table.filled_rows():
        cells = {role: row.get(column) for role, column in roles.items()}
        try:
            entry = Entry(
                place,
                _table_text(cells["rows"]) if "rows" in cells else _one_query(cells["prediction"]),
                as_id(cells.get("id")),
                as_id(cells.get("position")),
                (as_text(cells.get("question"), "question") or "").strip() or None,
                (as_text(cells.get("database"), "database") or "").strip() or None,
                as_text(cells.get("run"), "run"),
                kind="rows" if "rows" in cells or cells.get("kind") == "rows" else "sql",
            )
        except CellError as cause:
            raise table.error(place, cause) from None
        entries.append(entry)
    return entries


def _table_text(cell: object) -> str:
    """Whether it is a table is for scoring to say, so that one bad answer does not end the run."""
    return as_sql(
        json.dumps(cell, ensure_ascii=False, default=str) if isinstance(cell, list | dict) else cell
    )


def _one_query(cell: object) -> str:
    if isinstance(cell, list):
        if len(cell) > 1:
            raise CellError(
                f"the prediction is a list of {len(cell)}. A run has one query for each question."
            )
        cell = cell[0] if cell else None
    return "" if isinstance(cell, list | dict) else as_sql(cell)
