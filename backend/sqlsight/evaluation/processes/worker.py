"""The processes that run queries. None runs in the caller's, where its limits or its crash would tell."""

import gc
import os
import resource
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import NoReturn, TypeVar, cast

from sqlsight.execution.runner import has_stuck_query, limit_this_process

T = TypeVar("T")
Watch = Callable[[], None]
"""Called while a worker is busy. It ends the work by raising."""

_WATCH_SECONDS = 0.1
_EXHAUSTED = 3
_START = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import serve; serve(0, int(sys.argv[1]))"


class CrashError(Exception):
    """The process ended before it replied. The message completes "the process ..."."""


class Worker:
    """One process, replaced whenever it has ended. For one thread at a time."""

    def __init__(self, preload: Sequence[str] = ()) -> None:
        self._preload = preload
        self._pid = 0
        self._channel: Connection | None = None

    def start(self) -> Connection:
        # An idle process says nothing, so whatever there is to read is its end.
        if self._channel and self._channel.poll():
            self.stop()
        if self._channel is None:
            channel, theirs = Pipe()
            with theirs:
                self._pid = (_fork if _can_fork() else _spawn)(theirs.fileno())
                self._channel = channel
                channel.send(self._preload)
        return self._channel

    def call(self, work: Callable[[], T], watch: Watch) -> T:
        """`work` is pickled. What it raises is raised here."""
        try:
            watch()
            reply = _exchange(self.start(), work, watch)
        except BaseException:
            self.stop()
            raise
        if reply is None:
            raise CrashError(_ending(self.stop()))
        value, error, stuck = reply
        if stuck:
            self.stop()
        if error:
            raise error
        return cast(T, value)

    def stop(self) -> int:
        """At once, in the middle of a query if need be. Gives the exit code, or the negated signal."""
        channel, self._channel = self._channel, None
        if channel:
            # Where SIGCHLD is ignored, an ended child leaves nothing to wait for.
            with channel, suppress(ProcessLookupError, ChildProcessError):
                os.kill(self._pid, signal.SIGKILL)
                return os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
        return 0


def _exchange(
    channel: Connection, work: object, watch: Watch
) -> tuple[object, Exception | None, bool] | None:
    with suppress(ConnectionError):
        channel.send(work)
    while not channel.poll(_WATCH_SECONDS):
        watch()
    with suppress(EOFError, OSError):
        return cast(tuple[object, Exception | None, bool], channel.recv())
    return None


def _ending(code: int) -> str:
    if code == -signal.SIGKILL:
        return "was killed, probably for lack of memory"
    if code == _EXHAUSTED:
        return "ran out of memory or stack"
    return f"crashed ({signal.strsignal(-code) if code < 0 else f'exit code {code}'})"


def _can_fork() -> bool:
    """Forking saves each worker its imports, but is safe only on Linux and with a single thread."""
    return len(list(Path("/proc/self/task").glob("*"))) == 1


def _fork(channel: int) -> int:
    parent = os.getpid()
    return os.fork() or serve(channel, parent)


def _spawn(channel: int) -> int:
    """Not by multiprocessing, which needs a __main__ guard and is barred to Dask's daemonic workers."""
    return os.posix_spawn(
        sys.executable,
        [sys.executable, "-P", "-c", _START, str(os.getpid()), *map(str, sys.path)],
        os.environ,
        file_actions=[(os.POSIX_SPAWN_DUP2, channel, 0)],
        setsigmask=[signal.SIGINT],
    )


def serve(descriptor: int, parent: int) -> NoReturn:
    code = 1
    try:
        _settle_in(parent)
        channel = Connection(descriptor)
        for module in channel.recv():
            import_module(module)
        while True:
            channel.send((*_outcome(channel.recv()), has_stuck_query()))
    except (MemoryError, RecursionError):
        code = _EXHAUSTED
    except (EOFError, ConnectionError):
        pass
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(code)


def _outcome(work: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        return work(), None
    except (MemoryError, RecursionError):
        raise
    except Exception as error:
        error.add_note(f"In the worker process:\n{traceback.format_exc()}")
        return None, error


def _settle_in(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The collector would otherwise touch, and so copy, every page of a forking parent.
    gc.freeze()
    limit_this_process()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # When memory runs out, Linux then kills a worker, and not the server or MongoDB.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    threading.Thread(target=_exit_when_orphaned, args=(parent,), daemon=True).start()


def _exit_when_orphaned(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
