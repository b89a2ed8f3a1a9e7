"""The one way in which work is timed and weighed, and its figures printed."""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from time import perf_counter, thread_time
from typing import NamedTuple

import psutil

Work = Callable[[], object]

SAMPLING_SHARE = 0.02
"""Of one core."""


class Measurement(NamedTuple):
    seconds: float
    peak_bytes: int

    def __str__(self) -> str:
        time = f"{1000 * self.seconds:.0f} ms" if self.seconds < 1 else f"{self.seconds:.1f} s"
        return f"{time}, {self.peak_bytes / 1e6:,.0f} MB"


def measure(work: Work, folder: Path) -> Measurement:
    """The memory is that of every process under this one, and of the MongoDB of each store in `folder`."""
    samples, finished = [], threading.Event()

    def watch() -> None:
        pause = 0.05
        while not finished.wait(pause):
            before = thread_time()
            samples.append(_memory(folder))
            pause = (thread_time() - before) / SAMPLING_SHARE

    watcher = threading.Thread(target=watch)
    watcher.start()
    start = perf_counter()
    try:
        work()
        seconds = perf_counter() - start
    finally:
        finished.set()
        watcher.join()
    return Measurement(seconds, max([*samples, _memory(folder)]))


def _memory(folder: Path) -> int:
    processes, total = set(psutil.Process().children(recursive=True)), 0
    for lock in folder.glob("*/mongodb/data/mongod.lock"):
        with suppress(ValueError, psutil.Error):
            mongod = psutil.Process(int(lock.read_text()))
            processes |= {mongod, mongod.parent()}
    for process in processes:
        with suppress(psutil.Error):
            # Linux's proportional size counts a page once, however many forked workers share it.
            total += process.memory_full_info().pss if psutil.LINUX else process.memory_info().rss
    return total


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (header, *rows)]
    print("", lines[0], "|---" * len(header) + "|", *lines[1:], sep="\n", flush=True)
