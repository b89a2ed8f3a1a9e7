"""A Dask cluster as a pool for scoring. Tasks carry queries and hashes, and never MongoDB's address."""

import os
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from dataclasses import dataclass

from distributed import Client, KilledWorker

from sqlsight.errors import SetupError
from sqlsight.evaluation.batch import Batch, Method, Scored
from sqlsight.evaluation.processes.pools import Finished, feed
from sqlsight.manager.scoring.cluster_worker import score_batch
from sqlsight.manager.store.sessions import new_id
from sqlsight.progress import Progress

ANSWER_SECONDS = 10
WORKERLESS_SECONDS = 60
_CENSUS_SECONDS = 1.0


@contextmanager
def connected_cluster(address: str, versions: dict[str, str], progress: Progress) -> Iterator["Cluster"]:
    """When the client goes, however it goes, the scheduler cancels its tasks and the workers stop them."""
    progress("Reaching the Dask scheduler", 0, None)
    try:
        client = Client(address, timeout=ANSWER_SECONDS, set_as_default=False)
    except OSError:
        raise _unreachable(address) from None
    except (ValueError, TypeError) as error:
        raise SetupError(f"SQLSIGHT_DASK_URL cannot be used: {error}. Its form is tcp://HOST:PORT.") from None
    try:
        yield Cluster(client, address, versions, progress)
    finally:
        client.close()


@dataclass(frozen=True, slots=True)
class _Call:
    """Made by unpickling it. A worker without sqlsight then fails the task, and does not die receiving it."""

    versions: dict[str, str]
    task: bytes
    """Loaded only once the versions have been compared."""

    def __reduce__(self) -> tuple[Callable[..., bytes], tuple[object, ...]]:
        return score_batch, (self.versions, self.task)


class Cluster:
    def __init__(self, client: Client, address: str, versions: dict[str, str], progress: Progress) -> None:
        self._client, self._address, self._versions, self._progress = client, address, versions, progress
        self._threads, self._census_due = 0, 0.0

    def pool(self, batches: Iterator[Batch], method: Method) -> Finished:
        executor = self._client.get_executor()
        # A job that gives way on the server gives way on the workers too.
        priority = -os.nice(0)

        def submit(batch: Batch) -> Future[bytes]:
            call = pickle.dumps(_Call(self._versions, pickle.dumps((batch, method))))
            try:
                future: Future[bytes] = executor.submit(
                    pickle.loads, call, key=f"sqlsight-{new_id()}", priority=priority
                )
            except Exception:
                self._count_threads()  # Dask has no one error for a client that has lost its scheduler.
                raise
            return future

        for finished in feed(batches, submit, self._await_threads):
            yield finished and (finished[0], self._result(finished[1]))

    def _result(self, future: Future[bytes]) -> list[Scored]:
        try:
            scored: list[Scored] = pickle.loads(future.result())
        except CancelledError:
            raise _unreachable(self._address) from None
        except ImportError as error:
            raise SetupError(f"Every Dask worker needs the server's sqlsight. One said: {error}") from None
        except KilledWorker:
            raise SetupError("Dask's workers keep dying. Their logs say why.") from None
        return scored

    def _await_threads(self) -> int:
        """Workers come and go, so they are counted again and again."""
        if time.monotonic() > self._census_due:
            deadline = time.monotonic() + WORKERLESS_SECONDS
            while not (threads := self._count_threads()):
                if time.monotonic() > deadline:
                    raise SetupError(
                        f"The Dask scheduler at {self._address} has had no workers for "
                        f"{WORKERLESS_SECONDS} s. Start one with `dask worker {self._address}`."
                    )
                self._progress("Waiting for a Dask worker", 0, None)
                time.sleep(_CENSUS_SECONDS / 4)
            self._threads, self._census_due = threads, time.monotonic() + _CENSUS_SECONDS
        return self._threads

    def _count_threads(self) -> int:
        try:
            if self._client.status == "running":
                return sum(self._client.nthreads(callback_timeout=3 * ANSWER_SECONDS).values())
        except OSError:
            pass
        raise _unreachable(self._address)


def _unreachable(address: str) -> SetupError:
    return SetupError(
        f"The Dask scheduler at {address} cannot be reached. "
        "Start it and try again, or unset SQLSIGHT_DASK_URL to score on this machine."
    )
