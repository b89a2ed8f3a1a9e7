"""DataFrames as the files that the readers take."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from pyarrow import ArrowException

from sqlsight.errors import InputError
from sqlsight.formats.roles import find_roles

_NO_FOLDER = "A DataFrame has no folder in which to find its databases or tables. Name one with `databases`."


@contextmanager
def frames_as_files(frames: Mapping[str, pd.DataFrame]) -> Iterator[Sequence[Path]]:
    """As Parquet, which keeps the columns' types."""
    with TemporaryDirectory(prefix="sqlsight-") as folder:
        yield [_write(name, frame, Path(folder)) for name, frame in frames.items()]


@contextmanager
def questions_as_file(frame: pd.DataFrame) -> Iterator[Path]:
    """As JSON Lines, in which one column may hold answers of several types."""
    frame = _with_named_index(frame)
    roles = find_roles(frame.columns, {})
    # What pandas saves of a sample or a selection is keyed by the index, and must pair by it.
    is_keyed = frame.index.is_unique and not frame.index.equals(pd.RangeIndex(len(frame)))
    if is_keyed and frame.index.nlevels == 1 and "id" not in roles:
        frame = frame.assign(id=frame.index)
    rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
    with TemporaryDirectory(prefix="sqlsight-") as folder:
        # A run in the frame is named after the file.
        path = Path(folder, f"{roles.get('prediction', 'questions')}.jsonl")
        path.write_text("".join(json.dumps(row, default=_as_plain) + "\n" for row in rows))
        try:
            yield path
        except InputError as error:
            message = str(error).replace(f"{path}, line", "The DataFrame, row")
            message = message.replace(str(path), "The DataFrame")
            raise InputError(_NO_FOLDER if folder in message else message) from None


def _as_plain(cell: object) -> object:
    return cell.tolist() if hasattr(cell, "tolist") else str(cell)


def _with_named_index(frame: pd.DataFrame) -> pd.DataFrame:
    """A named index is data, as after `set_index` or `groupby`."""
    named = [level for level in frame.index.names if level is not None and level not in frame.columns]
    return (frame.reset_index(named) if named else frame).rename(columns=str)


def _write(name: str, frame: pd.DataFrame, folder: Path) -> Path:
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"{name!r} is not a DataFrame. Give files as a list, without names.")
    if not isinstance(name, str) or not name.strip() or name.startswith(".") or Path(name).name != name:
        raise InputError(f"{name!r} cannot be the name of a table.")
    path = folder / f"{name}.parquet"
    try:
        _with_named_index(frame).to_parquet(path, index=False)
    except (ArrowException, ValueError, OSError) as error:
        raise InputError(
            f"The DataFrame {name!r} cannot be used: {' '.join(map(str, error.args))}"
        ) from error
    return path
