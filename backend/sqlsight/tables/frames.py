"""How a table file becomes `df`, for a model's code and for its prompt alike."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlsight.errors import InputError
from sqlsight.formats.files import naming_os_errors
from sqlsight.formats.files.parquet import open_parquet
from sqlsight.formats.wording import listed
from sqlsight.progress import silent

if TYPE_CHECKING:
    import pandas as pd

    from sqlsight.tables.encoded import Column


def read_frame(path: Path) -> "pd.DataFrame":
    """Parquet keeps the types it was saved with. Other files are read as they are for a checklist."""
    return _read_parquet(path) if path.suffix.lower() == ".parquet" else _read_untyped(path)


def _read_parquet(path: Path) -> "pd.DataFrame":
    with naming_os_errors(path), open_parquet(path) as file:
        # Without threads, since the sandbox forks the process that holds the table.
        frame: pd.DataFrame = file.read(use_threads=False).to_pandas(use_threads=False)
    return frame


def _read_untyped(path: Path) -> "pd.DataFrame":
    import pandas as pd

    from sqlsight.tables.options import Corrections
    from sqlsight.tables.sources import read_sources

    tables = [table for source in read_sources([path], Corrections(), silent) for table in source.tables]
    if len(tables) > 1:
        names = listed([table.name for table in tables])
        raise InputError(f"{path} holds the tables {names}. Save the one that is asked about by itself.")
    return pd.DataFrame({column.name: _series(column) for column in tables[0].columns})


def _series(column: "Column") -> "pd.Series":
    import pandas as pd
    import pyarrow as pa

    cells = column.values.take(pa.array(column.codes, mask=column.codes < 0))
    if column.spelt_true:
        cells = cells.cast(pa.bool_())
    elif column.kind == "date":
        cells = cells.cast(pa.timestamp("us"))
    # Floats, which pandas takes for integers with gaps, would round a long identifier.
    exact = {pa.int64(): pd.Int64Dtype()} if column.kind == "identifier" and column.missing else {}
    series: pd.Series = cells.to_pandas(types_mapper=exact.get)
    return series
