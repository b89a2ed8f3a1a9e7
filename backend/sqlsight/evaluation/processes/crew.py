"""A few workers that a server's threads take turns with."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlsight.errors import SqlsightError
from sqlsight.evaluation.processes.worker import Worker


class BusyError(SqlsightError):
    def __init__(self) -> None:
        super().__init__("Other queries are still running. Try again in a few seconds.")


class Crew:
    def __init__(self, size: int, preload: Sequence[str] = ()) -> None:
        self._size, self._preload = size, preload
        self._places = threading.Semaphore(size)
        self._idle: dict[Worker, threading.Timer | None] = {}
        self._lock = threading.Lock()
        self._closed = False

    @contextmanager
    def worker(self, *, wait: float | None = None, linger: float | None = None) -> Iterator[Worker]:
        """Raises BusyError if none is free in `wait` seconds. It ends once idle for `linger` seconds."""
        if not self._places.acquire(timeout=wait):
            raise BusyError
        with self._lock:
            # The one used last, so that another process starts only when it is needed.
            worker, timer = self._idle.popitem() if self._idle else (Worker(self._preload), None)
        if timer:
            timer.cancel()
        try:
            yield worker
        finally:
            self._rest(worker, linger)
            self._places.release()

    def watch(self) -> None:
        """Every call to one of its workers must be watched with this."""
        if self._closed:
            raise SqlsightError("The server is stopping.")

    def close(self) -> None:
        self._closed = True
        for _ in range(self._size):
            self._places.acquire()
        for worker in list(self._idle):
            self._dismiss(worker)
        self._places.release(self._size)

    def _rest(self, worker: Worker, linger: float | None) -> None:
        timer = None if linger is None else threading.Timer(linger, self._dismiss, [worker])
        with self._lock:
            self._idle[worker] = timer
        if timer:
            timer.daemon = True
            timer.start()

    def _dismiss(self, worker: Worker) -> None:
        with self._lock:
            if worker not in self._idle:
                return
            timer = self._idle.pop(worker)
        if timer:
            timer.cancel()
        worker.stop()
