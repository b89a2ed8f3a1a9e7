"""What Python callers hand over, as the readers take it, or a message about the usual mix-ups."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from os import PathLike
from os.path import lexists
from pathlib import Path
from typing import TYPE_CHECKING, Any, Union

from sqlsight.errors import InputError
from sqlsight.records import Dataset
from sqlsight.sql.extraction import starts_like_query

if TYPE_CHECKING:
    import pandas as pd

File = str | PathLike[str]
Questions = Union[str, Path, Dataset, "pd.DataFrame"]
Predictions = File | Sequence[File] | Mapping[str, File | Sequence[str]]
Sources = File | Sequence[File] | Mapping[str, "pd.DataFrame"]


def as_dataset(dataset: Questions) -> AbstractContextManager[str | Path | Dataset]:
    if isinstance(dataset, str | Path | Dataset):
        return nullcontext(dataset)
    if not hasattr(dataset, "to_parquet"):
        raise InputError(
            f"The dataset is a {type(dataset).__name__}, "
            "and must be a path, a DataFrame of questions or what `generate` returns."
        )
    from sqlsight.library.frames import questions_as_file

    return questions_as_file(dataset)


def as_files(predictions: Predictions) -> Sequence[str | Path] | Mapping[str, str | Path | Sequence[str]]:
    """What `predict` returns is path-like, and stands for its file."""
    if isinstance(predictions, Mapping):
        return {name: Path(it) if isinstance(it, PathLike) else it for name, it in predictions.items()}
    files = _listed(predictions)
    if _is_pandas(files) or any(map(_is_query, files)):
        raise InputError('Predictions that are not in a file need a run name, as in {"mine": predictions}.')
    return [Path(it) if isinstance(it, PathLike) else it for it in files]


def as_place(databases: object) -> Path | None:
    if databases is not None and not isinstance(databases, str | PathLike):
        raise InputError("`databases` is one path: a folder, a zip or a file. `generate` takes DataFrames.")
    return Path(databases) if databases else None


def check_indexes(dataset: Any, predictions: object) -> None:
    """pandas would pair a Series by its index, and a list pairs by order."""
    if not _is_pandas(dataset) or not isinstance(predictions, Mapping):
        return
    for name, given in predictions.items():
        index = given.index if _is_pandas(given) else dataset.index
        if not index.equals(dataset.index) and set(index) == set(dataset.index):
            raise InputError(
                f"{name!r} has the questions' index in another order. "
                "Pair them by index with `.loc[questions.index]`, or by order with `.tolist()`."
            )


def as_sources(sources: Sources) -> AbstractContextManager[Sequence[Path]]:
    if isinstance(sources, Mapping):
        from sqlsight.library.frames import frames_as_files

        return frames_as_files(sources)
    files = _listed(sources)
    if any(map(_is_pandas, [files, *files])):
        raise InputError('Give each DataFrame a name for its table, as in generate({"sales": frame}).')
    return nullcontext([Path(it).expanduser() for it in files])


def _listed(files: File | Sequence[File]) -> Sequence[File]:
    if isinstance(files, str | PathLike):
        return [files]
    return list(files) if isinstance(files, Iterator) else files


def _is_pandas(given: object) -> bool:
    return hasattr(given, "iloc")


def _is_query(given: File) -> bool:
    """One word, such as `select.txt`, is a file's name even if there is no such file."""
    is_text = isinstance(given, str) and len(given.split()) > 1 and not lexists(given)
    return is_text and starts_like_query(str(given))
