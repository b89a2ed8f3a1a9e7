"""A glance at a database, kept at import so that showing it never waits for gigabytes."""

from pathlib import Path
from typing import Any

from sqlsight.execution.schema import read_schema, sample_rows, shown_cell
from sqlsight.records import Dataset, ForeignKey

SAMPLE_ROWS = 5


def describe_database(dataset: Dataset, name: str) -> list[dict[str, Any]] | None:
    if (database := dataset.databases.get(name)) is None:
        return None
    if dataset.table_qa:
        return [_table_file(name, database.path)]
    return _sqlite_tables(database.path, database.foreign_keys)


def _table_file(name: str, path: Path) -> dict[str, Any]:
    """As a model's code sees it, with pandas' types."""
    from sqlsight.tables.frames import read_frame

    head = read_frame(path).head(SAMPLE_ROWS)
    rows = zip(head.itertuples(index=False), head.isna().itertuples(index=False), strict=True)
    return {
        "name": name,
        "columns": [
            {"name": str(column), "type": str(dtype), "primary_key": False, "references": None}
            for column, dtype in head.dtypes.items()
        ],
        "sample_rows": [
            [None if missing else shown_cell(cell) for cell, missing in zip(*row, strict=True)]
            for row in rows
        ],
    }


def _sqlite_tables(path: Path, foreign_keys: tuple[ForeignKey, ...] | None) -> list[dict[str, Any]]:
    schema = read_schema(path)
    references = {
        (key.table.lower(), key.column.lower()): f"{key.target_table}.{key.target_column}"
        for key in (*schema.foreign_keys, *(foreign_keys or ()))
    }
    return [
        {
            "name": table.name,
            "columns": [
                {
                    "name": column.name,
                    "type": column.type,
                    "primary_key": column.primary_key,
                    "references": references.get((table.name.lower(), column.name.lower())),
                }
                for column in table.columns
            ],
            "sample_rows": sample_rows(path, table.name, SAMPLE_ROWS),
        }
        for table in schema.tables
    ]
