"""Parquet, whose types are narrowed to those that SQLite has."""

import json
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types

from sqlsight.formats.files.parquet import is_pandas_index, open_parquet
from sqlsight.progress import Progress
from sqlsight.tables.files.raw import RawTable, check_size


def read_parquet(path: Path, progress: Progress) -> list[RawTable]:
    progress(f"Reading {path.name}", 0, None)
    with open_parquet(path) as file:
        check_size(path, file.metadata.num_rows, len(file.schema_arrow))
        table = file.read()
        table = table.select([at for at, name in enumerate(table.column_names) if not is_pandas_index(name)])
        cells = [_narrowed(column) for column in table.columns]
    raw = RawTable(str(path), table.column_names, cells, range(1, table.num_rows + 1), has_nulls=True)
    raw.true_decimals = {at for at, kind in enumerate(table.schema.types) if types.is_decimal(kind)}
    return [raw] if cells else []


def _narrowed(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    kind = cells.type
    if types.is_dictionary(kind):
        return _narrowed(cells.cast(kind.value_type))
    if types.is_boolean(kind) or types.is_float64(kind):
        return cells
    if types.is_floating(kind):
        # By way of text, a float32's 0.1 stays 0.1.
        return cells.cast(pa.string()).cast(pa.float64())
    if types.is_integer(kind) and (pc.max(cells).as_py() or 0) < 2**63:
        return cells.cast(pa.int64())
    if types.is_timestamp(kind):
        # A zone's own clock is what its users mean by a day.
        return (pc.local_timestamp(cells) if kind.tz else cells).cast(pa.string())
    if types.is_nested(kind) or "binary" in str(kind) or isinstance(kind, pa.BaseExtensionType):
        chunks = [[_as_text(cell) for cell in chunk.to_pylist()] for chunk in cells.chunks]
        return pa.chunked_array(chunks, pa.large_string())
    return cells.cast(pa.large_string())


def _as_text(cell: object) -> str | None:
    if isinstance(cell, bytes):
        return cell.decode(errors="backslashreplace")
    if isinstance(cell, list | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    return None if cell is None else str(cell)
