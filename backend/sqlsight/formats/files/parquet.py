"""Parquet, as pandas and Hugging Face write it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from sqlsight.errors import InputError
from sqlsight.formats.files.content import Table

if TYPE_CHECKING:
    from pyarrow.parquet import ParquetFile

_BATCH = 65_536


@contextmanager
def open_parquet(path: Path) -> Iterator["ParquetFile"]:
    """Damage that shows only while it is read is named as well."""
    import pyarrow.parquet

    with path.open("rb") as stream:
        try:
            # Without reading ahead, which takes threads: the sandbox forks the process that holds a table.
            yield pyarrow.parquet.ParquetFile(stream, pre_buffer=False)
        except (pyarrow.ArrowException, OSError, ValueError, TypeError) as error:
            raise InputError(f"{path} cannot be read as Parquet: {error}") from None


def is_pandas_index(name: str) -> bool:
    return name.startswith("__index_level_")


def read_parquet(path: Path, named: Mapping[str, str], limit: int | None = None) -> Table:
    with open_parquet(path) as file:
        header = [name for name in file.schema_arrow.names if not is_pandas_index(name)]
        batches = file.iter_batches(min(limit or _BATCH, _BATCH), columns=header)
        rows = list(islice(chain.from_iterable(batch.to_pylist() for batch in batches), limit))
    return Table(path, header, rows, [f"row {number}" for number in range(1, len(rows) + 1)])
