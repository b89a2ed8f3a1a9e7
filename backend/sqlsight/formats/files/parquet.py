"""Parquet, as pandas and Hugging Face write it."""

from collections.abc import Mapping
from itertools import chain, islice
from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.formats.files.content import Table

_BATCH = 65_536


def read_parquet(path: Path, named: Mapping[str, str], limit: int | None = None) -> Table:
    import pyarrow.parquet

    try:
        with pyarrow.parquet.ParquetFile(path) as file:
            header = [name for name in file.schema_arrow.names if not name.startswith("__index_level_")]
            batches = file.iter_batches(min(limit or _BATCH, _BATCH), columns=header)
            rows = list(islice(chain.from_iterable(batch.to_pylist() for batch in batches), limit))
    except (pyarrow.ArrowException, ValueError) as error:
        raise InputError(f"{path} cannot be read as Parquet: {error}") from None
    return Table(path, header, rows, [f"row {number}" for number in range(1, len(rows) + 1)])
