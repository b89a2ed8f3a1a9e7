"""Progress for someone who is waiting at a notebook or a Python prompt."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from sqlsight.progress import Progress, silent

_INTERVAL = 0.5


@contextmanager
def watched(progress: Progress | None) -> Iterator[Progress]:
    """The caller's own, or else one line that is rewritten and then wiped. A script shows nothing."""
    # Only an interactive session has a prompt, and a notebook's kernel is one.
    if progress is not None or not hasattr(sys, "ps1"):
        yield silent if progress is None else progress
        return
    line = _Line()
    try:
        yield line
    finally:
        line.wipe()


class _Line:
    """On standard output, since a notebook shows standard error as an alarm."""

    def __init__(self) -> None:
        self._written, self._length = monotonic(), 0

    def __call__(self, stage: str, done: int, total: int | None, /) -> None:
        if monotonic() - self._written >= _INTERVAL:
            text = (f"{stage}: {done / total:.0%}" if total else stage).ljust(self._length)
            print(f"\r{text}", end="", flush=True)
            self._written, self._length = monotonic(), len(text)

    def wipe(self) -> None:
        if self._length:
            print(f"\r{' ' * self._length}\r", end="", flush=True)
