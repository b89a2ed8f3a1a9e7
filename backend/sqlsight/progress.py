"""How long work reports on itself, without knowing who is watching."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

T = TypeVar("T")

_ROWS_PER_REPORT = 1000


class Progress(Protocol):
    """Called often during long work. It cancels that work by raising."""

    def __call__(self, stage: str, done: int, total: int | None, /) -> None: ...


def silent(stage: str, done: int, total: int | None, /) -> None:
    """The Progress of a caller who is not watching."""


def reported(rows: Iterable[T], stage: str, total: int, progress: Progress) -> Iterator[T]:
    """The same rows, reporting on the first, the last and some between."""
    for done, row in enumerate(rows, 1):
        if done % _ROWS_PER_REPORT == 1 or done == total:
            progress(stage, done, total)
        yield row
