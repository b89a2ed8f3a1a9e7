"""DataFrames as the files that the readers take."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from pyarrow import ArrowException

from sqlsight.errors import InputError


@contextmanager
def frames_as_files(frames: Mapping[str, pd.DataFrame]) -> Iterator[Sequence[Path]]:
    """As Parquet, which keeps the columns' types."""
    with TemporaryDirectory(prefix="sqlsight-") as folder:
        yield [_write(name, frame, Path(folder)) for name, frame in frames.items()]


@contextmanager
def questions_as_file(frame: pd.DataFrame) -> Iterator[Path]:
    with frames_as_files({"questions": frame}) as (path,):
        try:
            yield path
        except InputError as error:
            raise InputError(str(error).replace(str(path), "The DataFrame")) from None


def _write(name: str, frame: pd.DataFrame, folder: Path) -> Path:
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"{name!r} is not a DataFrame. Give files as a list, without names.")
    if not isinstance(name, str) or not name.strip() or name.startswith(".") or Path(name).name != name:
        raise InputError(f"{name!r} cannot be the name of a table.")
    path = folder / f"{name}.parquet"
    try:
        # A named index is data, as after `set_index` or `groupby`.
        named = [level for level in frame.index.names if level is not None and level not in frame.columns]
        (frame.reset_index(named) if named else frame).rename(columns=str).to_parquet(path, index=False)
    except (ArrowException, ValueError, OSError) as error:
        raise InputError(
            f"The DataFrame {name!r} cannot be used: {' '.join(map(str, error.args))}"
        ) from error
    return path
