"""Parquet, as pandas and Hugging Face write it."""

from collections.abc import Mapping
from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.formats.files.content import Table


def read_parquet(path: Path, named: Mapping[str, str]) -> Table:
    import pyarrow.parquet

    try:
        with pyarrow.parquet.ParquetFile(path) as file:
            header = [name for name in file.schema_arrow.names if not name.startswith("__index_level_")]
            rows = file.read(columns=header).to_pylist()
    except (pyarrow.ArrowException, ValueError) as error:
        raise InputError(f"{path} cannot be read as Parquet: {error}") from None
    return Table(path, header, rows, [f"row {number}" for number in range(1, len(rows) + 1)])
