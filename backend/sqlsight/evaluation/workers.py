"""The processes that score. Queries never run in the caller's, where their limits would bind it too."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path

import loky

from sqlsight.execution.runner import limit_this_process


@contextmanager
def worker_pool(tasks: int) -> Iterator[Executor]:
    """Leaving it ends the workers at once, in the middle of a query if need be."""
    pool = loky.ProcessPoolExecutor(
        max_workers=max(1, min(tasks, loky.cpu_count())),
        # Otherwise loky starts fresh interpreters, and unlike multiprocessing needs no __main__ guard.
        context=multiprocessing.get_context("fork") if _can_fork() else None,
        initializer=_start_worker,
        initargs=(os.getpid(),),
    )
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def _can_fork() -> bool:
    """Forking saves each worker its imports, but is safe only on Linux and with a single thread."""
    return len(list(Path("/proc/self/task").glob("*"))) == 1


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    limit_this_process()
    threading.Thread(target=_exit_when_orphaned, args=(parent,), daemon=True).start()


def _exit_when_orphaned(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
