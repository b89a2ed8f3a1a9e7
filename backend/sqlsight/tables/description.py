"""What was inferred about the sources, as plain values to show to the user."""

from dataclasses import dataclass

from sqlsight.tables.encoded import Column, Source
from sqlsight.tables.options import Kind

_EXAMPLE_LENGTH = 24


@dataclass(frozen=True, slots=True)
class ColumnDescription:
    name: str
    kind: Kind
    distinct: int | None
    """None for a column of an SQLite file that holds BLOBs or mixed types."""
    missing: int
    examples: tuple[str, ...]
    refers_to: str | None
    """As `table.column`."""
    notes: tuple[str, ...]
    """How it was read, where that is not obvious."""
    doubt: str | None
    """Why it was kept as written although it may be numbers or dates, and how to settle that."""
    choices: tuple[str, ...]
    """The kinds, date orders or decimal marks that would settle the doubt, or give another reading."""


@dataclass(frozen=True, slots=True)
class TableDescription:
    database: str
    name: str
    rows: int
    key: str | None
    columns: tuple[ColumnDescription, ...]
    notes: tuple[str, ...]

    def doubts(self) -> list[str]:
        return [f"{self.name}.{column.name}: {column.doubt}" for column in self.columns if column.doubt]


def describe(source: Source) -> list[TableDescription]:
    targets = {link.column: f"{link.parent.name}.{link.target.name}" for link in source.links}
    return [
        TableDescription(
            source.name,
            table.name,
            table.rows,
            table.key.name if table.key else None,
            tuple(_column(column, targets.get(column)) for column in table.columns),
            (*table.notes, *([] if table.rows else ["It has no rows, so it gets no tests"])),
        )
        for table in source.tables
    ]


def _column(column: Column, refers_to: str | None) -> ColumnDescription:
    distinct = len(column.values)
    codes = sorted({0, distinct // 2, distinct - 1}) if distinct else []
    return ColumnDescription(
        column.name,
        column.kind,
        None if column.is_opaque else distinct,
        column.missing,
        tuple(_shortened(str(column.value(code))) for code in codes),
        refers_to,
        tuple(column.notes),
        column.doubt,
        column.choices,
    )


def _shortened(text: str) -> str:
    return text if len(text) <= _EXAMPLE_LENGTH else text[: _EXAMPLE_LENGTH - 3] + "..."
