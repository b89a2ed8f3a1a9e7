"""How long work reports on itself, without knowing who is watching."""

from typing import Protocol


class Progress(Protocol):
    """Called often during long work. It cancels that work by raising."""

    def __call__(self, stage: str, done: int, total: int | None, /) -> None: ...


def silent(stage: str, done: int, total: int | None, /) -> None:
    """The Progress of a caller who is not watching."""
