"""What TAPAS and TAPEX share: tables of text going in, and bare values coming out."""

import json
from collections.abc import Sequence

from sqlsight.models.tables import Grid
from sqlsight.records import AnswerType


def text_rows(grid: Grid) -> list[list[str]]:
    return [["" if cell is None else str(cell) for cell in row] for row in grid.rows]


def answer_text(rows: Sequence[Sequence[object]], wanted: AnswerType | None) -> str:
    """A result table, or for a typed question its values."""
    if wanted is None:
        return json.dumps(rows, ensure_ascii=False)
    values = [value for row in rows for value in row]
    if len(values) == 1 and not wanted.startswith("list"):
        return str(values[0])
    return json.dumps(values, ensure_ascii=False)
