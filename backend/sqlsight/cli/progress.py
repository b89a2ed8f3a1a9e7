"""Progress on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING

from sqlsight.progress import Progress

if TYPE_CHECKING:
    import rich.progress

_BAR_INTERVAL = 0.1
_LOG_INTERVAL = 5.0


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar on a terminal, and an occasional line elsewhere."""
    if not sys.stderr.isatty():
        yield _Log()
        return

    from rich.console import Console
    from rich.progress import BarColumn, TaskProgressColumn, TextColumn, TimeRemainingColumn
    from rich.progress import Progress as Display

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    # A refreshing thread would stop the scorer from forking its workers.
    with Display(
        *columns, TimeRemainingColumn(), console=Console(stderr=True), transient=True, auto_refresh=False
    ) as display:
        yield _Bar(display)


class _Bar:
    def __init__(self, display: "rich.progress.Progress") -> None:
        self._display = display
        self._stage: str | None = None
        self._drawn = 0.0

    def __call__(self, stage: str, done: int, total: int | None, /) -> None:
        if stage != self._stage:
            for task in self._display.task_ids:
                self._display.remove_task(task)
            self._display.add_task(stage, total=total, completed=done)
        elif monotonic() - self._drawn >= _BAR_INTERVAL:
            self._display.update(self._display.task_ids[0], completed=done, total=total, refresh=True)
        else:
            return
        self._stage, self._drawn = stage, monotonic()


class _Log:
    def __init__(self) -> None:
        self._written = monotonic()

    def __call__(self, stage: str, done: int, total: int | None, /) -> None:
        if monotonic() - self._written >= _LOG_INTERVAL:
            print(f"{stage}: {done / total:.0%}" if total else stage, file=sys.stderr)
            self._written = monotonic()
