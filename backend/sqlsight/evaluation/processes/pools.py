"""Where batches are scored, and how they are fed there."""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain, islice
from queue import Empty, SimpleQueue
from threading import Event
from typing import TypeVar

import loky

from sqlsight.evaluation.batch import Batch, Method, Scored
from sqlsight.evaluation.processes.recovery import score_in
from sqlsight.evaluation.processes.worker import Worker

T = TypeVar("T")
Finished = Generator[tuple[Batch, list[Scored]] | None, None, None]
"""Batches as they finish, and None while none does. Closing it stops the work."""
Pool = Callable[[Iterator[Batch], Method], Finished]

_BATCHES_PER_WORKER = 4
_WAITING_SECONDS = 0.2


def local_pool(batches: Iterator[Batch], method: Method) -> Finished:
    """A process for each core, each looked after by a thread."""
    first = list(islice(batches, loky.cpu_count()))
    idle, closing = SimpleQueue[Worker](), Event()

    def watch() -> None:
        if closing.is_set():
            raise CancelledError

    def score(batch: Batch) -> list[Scored]:
        worker = idle.get()
        try:
            return score_in(worker, batch, method, watch)
        finally:
            idle.put(worker)

    with ExitStack() as stack:
        # Before any thread, so that they can be forked.
        for worker in (Worker() for _ in first):
            stack.callback(worker.stop)
            worker.start()
            idle.put(worker)
        threads = stack.enter_context(ThreadPoolExecutor(len(first) or 1))
        stack.callback(closing.set)
        for finished in feed(chain(first, batches), lambda it: threads.submit(score, it), lambda: len(first)):
            yield finished and (finished[0], finished[1].result())


def feed(
    batches: Iterator[Batch], submit: Callable[[Batch], Future[T]], workers: Callable[[], int]
) -> Iterator[tuple[Batch, Future[T]] | None]:
    """Keeps every worker busy with only a few batches under way, so that memory does not grow with them."""
    under_way: dict[Future[T], Batch] = {}
    finished = SimpleQueue[Future[T]]()
    while True:
        for batch in islice(batches, max(0, _BATCHES_PER_WORKER * workers() - len(under_way))):
            future = submit(batch)
            under_way[future] = batch
            future.add_done_callback(finished.put)
        if not under_way:
            return
        try:
            future = finished.get(timeout=_WAITING_SECONDS)
        except Empty:
            yield None
        else:
            yield under_way.pop(future), future
