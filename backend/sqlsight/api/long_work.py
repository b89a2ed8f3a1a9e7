"""Keeps long work out of the server's process. Short work is done sooner than another process starts."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlsight.api.context import runner, store
from sqlsight.formats.files import naming_os_errors
from sqlsight.formats.folders import walk_files
from sqlsight.manager.store import Store

P = ParamSpec("P")
T = TypeVar("T")

FEW_QUESTIONS = 2000
FEW_BYTES = 1024 * 1024


def over_questions(
    count: int, work: Callable[Concatenate[Store, P], T], *args: P.args, **kwargs: P.kwargs
) -> T:
    return _run(count > FEW_QUESTIONS, partial(_apply, work, args, kwargs))


def over_files(
    folder: Path, work: Callable[Concatenate[Store, Path, P], T], *args: P.args, **kwargs: P.kwargs
) -> T:
    with naming_os_errors(folder):
        size = sum(path.stat().st_size for path in walk_files(folder))
    return _run(size > FEW_BYTES, partial(_apply, work, (folder, *args), kwargs))


def _run(is_long: bool, work: Callable[[Store], T]) -> T:
    return runner().assistants.call(work) if is_long else work(store())


def _apply(work: Callable[..., T], args: tuple[Any, ...], kwargs: dict[str, Any], opened: Store) -> T:
    return work(opened, *args, **kwargs)
