"""A glance at a database, kept at import so that showing it never waits for gigabytes."""

from pathlib import Path
from typing import Any

from sqlsight.execution.schema import read_schema, sample_rows
from sqlsight.records import ForeignKey

SAMPLE_ROWS = 5


def describe_tables(path: Path, foreign_keys: tuple[ForeignKey, ...] | None) -> list[dict[str, Any]]:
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
