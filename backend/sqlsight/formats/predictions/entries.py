"""Predictions as a file lists them, with whatever it says about the question each belongs to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlsight.formats.files.content import Table
from sqlsight.formats.values import CellError, as_answer, as_id, as_names, as_sql, as_text
from sqlsight.formats.wording import quoted
from sqlsight.records import PredictionKind, Run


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
    """Whether the position is a JSON key, which may also be an id, and not from a column called `index`."""
    kind: PredictionKind = "sql"
    columns_used: list[str] | None = None


class MisalignedError(Exception):
    """Whoever opened the file puts its name in front."""

    def __init__(self, entry: Entry, cause: str) -> None:
        super().__init__(f"{entry.place}: {cause}")


def entries_in_table(table: Table, roles: Mapping[str, str], *, table_qa: bool) -> list[Entry]:
    entries = []
    source = next(roles[role] for role in ("code", "rows", "prediction") if role in roles)
    predictions = stray_objects_as_text([row.get(source) for _, row in table.filled_rows()])
    for (place, row), cell in zip(table.filled_rows(), predictions, strict=True):
        cells = {role: row.get(column) for role, column in roles.items()}
        kind = prediction_kind(
            "code" if "code" in cells else "rows" if "rows" in cells else cells.get("kind"), table_qa
        )
        try:
            entry = Entry(
                place,
                one_query(cell) if kind in ("sql", "code") else as_answer(cell),
                as_id(cells.get("id")),
                as_id(cells.get("position")),
                (as_text(cells.get("question"), "question") or "").strip() or None,
                (as_text(cells.get("database"), "database") or "").strip() or None,
                as_text(cells.get("run"), "run"),
                kind=kind,
                columns_used=as_names(cells.get("columns_used")) if table_qa else None,
            )
        except CellError as cause:
            raise table.error(place, cause) from None
        entries.append(entry)
    return entries


def prediction_kind(stated: object, table_qa: bool) -> PredictionKind:
    """What a file calls a prediction is SQL or an answer, as the dataset's golds are."""
    if stated == "code":
        return "code"
    return "answer" if table_qa else "rows" if stated == "rows" else "sql"


def as_run(name: str, paired: Mapping[int, Entry], *, one_per_line: bool) -> Run:
    entries = list(paired.values())
    kind = next((entry for entry in entries if entry.prediction), entries[0]).kind
    return Run(
        name,
        {index: entry.prediction for index, entry in paired.items()},
        one_per_line and kind == "sql",
        kind,
        {index: tuple(it.columns_used) for index, it in paired.items() if it.columns_used is not None},
    )


def stray_objects_as_text(cells: Sequence[object]) -> Sequence[object]:
    """A few, such as `{"error": "timeout"}`, are failed predictions. If most are, they wrap the queries."""
    objects = sum(isinstance(cell, dict) and bool(cell) for cell in cells)
    if not objects or objects > sum(isinstance(cell, str) and bool(cell) for cell in cells):
        return cells
    return [as_answer(cell) if isinstance(cell, dict) and cell else cell for cell in cells]


def one_query(cell: object) -> str:
    if isinstance(cell, list | tuple):
        if len(cell) > 1:
            raise CellError(
                f"the prediction is a list of {len(cell)}. A run has one query for each question."
            )
        cell = cell[0] if cell else None
    if cell and isinstance(cell, list | tuple | dict):
        raise CellError(f"the prediction is {quoted(cell)}, not text. Keep only the query.")
    # BIRD's own baseline writes the number 0 where a request failed.
    return as_sql(cell) if cell else ""
