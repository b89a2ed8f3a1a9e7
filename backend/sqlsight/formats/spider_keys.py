"""The foreign keys in a benchmark's tables.json, which exact set match depends on."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from sqlsight.errors import InputError
from sqlsight.formats.files.json_rows import parse_json
from sqlsight.formats.files.text import read_text
from sqlsight.formats.wording import quoted
from sqlsight.records import ForeignKey


def is_schema_file(path: Path) -> bool:
    return path.name.lower() == "tables.json" or path.name.lower().endswith("_tables.json")


def read_foreign_keys(folders: Iterable[Path], names: Collection[str]) -> dict[str, tuple[ForeignKey, ...]]:
    keys: dict[str, tuple[ForeignKey, ...]] = {}
    for folder in folders:
        for path in [*folder.glob("tables.json"), *sorted(folder.glob("[!.]*_tables.json"))]:
            if len(keys) == len(names):
                return keys
            schemas = parse_json(path, read_text(path))
            for schema in schemas if isinstance(schemas, list) else []:
                name = schema.get("db_id") if isinstance(schema, dict) else None
                if isinstance(name, str) and name in names and name not in keys:
                    keys[name] = _foreign_keys(path, schema)
    return keys


def _foreign_keys(path: Path, schema: dict[str, Any]) -> tuple[ForeignKey, ...]:
    try:
        tables = schema["table_names_original"]
        columns = [(str(tables[table]), str(name)) for table, name in schema["column_names_original"]]
        return tuple(
            ForeignKey(*columns[source], *columns[target]) for source, target in schema["foreign_keys"]
        )
    except (LookupError, TypeError, ValueError):
        raise InputError(
            f"{path}: the entry for {quoted(schema['db_id'])} lacks its tables, columns or foreign keys, "
            "or they do not fit together. Remove the file to use the keys that the databases declare."
        ) from None
