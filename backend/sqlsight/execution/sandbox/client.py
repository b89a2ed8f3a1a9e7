"""The trusted side: it starts the processes, keeps the clock and doubts every reply."""

import json
import math
import platform
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Self

from sqlsight.errors import InputError, SetupError
from sqlsight.execution.sandbox.forking import Forker
from sqlsight.execution.sandbox.outcome import (
    LONG_ANSWER,
    MAX_CODE_CHARACTERS,
    MAX_REPLY_BYTES,
    CodeOutcome,
    read_outcome,
)
from sqlsight.execution.sandbox.proof import find_gap

# The whole environment. No background threads, which a fork would lose; fixed hashes, so that runs repeat.
ENVIRONMENT = {
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    "JE_ARROW_MALLOC_CONF": "background_thread:false",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "TZ": "UTC",
}
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__package__}.server import main; main()"
_PROOF_SECONDS = 60.0
_LONGEST_WAIT = 1e6


class Sandbox:
    """For one thread at a time. It starts on first use, and holds the table that it last ran on."""

    def __init__(self, timeout: float, read: Callable[[Path], object]) -> None:
        """`read` makes a DataFrame of a file. Another process imports it by its name."""
        self._timeout = min(timeout, _LONGEST_WAIT)
        self._reader = f"{read.__module__}:{read.__qualname__}"
        self._server: _Server | None = None

    def run(self, table: Path, code: str) -> CodeOutcome:
        if len(code) > MAX_CODE_CHARACTERS:
            message = f"the code is longer than {MAX_CODE_CHARACTERS:,} characters"
            return CodeOutcome("too_large", None, "CodeLimit", message)
        try:
            try:
                return self._attempt(table, code)
            except ConnectionError:
                # No snippet can end these processes, so it is not charged when the system does.
                self.close()
                return self._attempt(table, code)
        except ConnectionError:
            self.close()
            raise SetupError(f"The sandbox was stopped twice on {table}. Memory may be short.") from None
        except (InputError, SetupError):
            raise
        except BaseException:
            self.close()
            raise

    def _attempt(self, table: Path, code: str) -> CodeOutcome:
        self._server = self._server or _Server()
        self._server.hold(self._reader, str(table.absolute()))
        return self._server.run(code, self._timeout)

    def close(self) -> None:
        if self._server:
            self._server.close()
            self._server = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def sandbox_versions() -> dict[str, str]:
    from importlib.metadata import version

    return {name: version(name) for name in ("pandas", "numpy")}


class _Server:
    """A clean interpreter with pandas loaded. It forks for a table, and that fork for each snippet."""

    def __init__(self) -> None:
        if sys.platform != "linux":
            raise _unavailable(f"it needs Linux, and this is {platform.system()}")
        self._held: tuple[str, str | None] | None = None
        self._snippets: Forker | None = None
        own, theirs = socket.socketpair()
        self._tables = Forker(own)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, *(str(Path(entry).absolute()) for entry in sys.path)],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=ENVIRONMENT,
                cwd="/",
                start_new_session=True,
            )
        try:
            self._prove()
        except BaseException:
            self.close()
            raise

    def _prove(self) -> None:
        assert self._process.stderr
        # The server lets go of this pipe once it is ready, or has failed.
        with self._process.stderr as pipe:
            complaint = pipe.read().decode(errors="replace").strip().rpartition("\n")[2]
        try:
            self.hold("pandas:DataFrame", None)
            gap = find_gap(partial(self.run, timeout=_PROOF_SECONDS))
        except ConnectionError:
            gap = complaint or "its process ended without saying why"
        if gap:
            raise _unavailable(gap)

    def hold(self, reader: str, table: str | None) -> None:
        if self._held == (reader, table):
            return
        self._release()
        channel = self._tables.start()
        self._snippets = Forker(channel)
        channel.sendall(json.dumps([reader, table]).encode() + b"\n")
        with channel.makefile("rb") as replies:
            reply = replies.readline()
        if not reply:
            raise ConnectionResetError
        if problem := json.loads(reply):
            raise InputError(problem)
        self._held = reader, table

    def run(self, code: str, timeout: float) -> CodeOutcome:
        assert self._snippets
        with self._snippets.start() as channel:
            outcome = _converse(channel, code, timeout)
            ending = self._snippets.stop()
        if outcome:
            return outcome
        if ending == -signal.SIGSYS:
            return CodeOutcome("refused", None, "PermissionError", "code may not start a process or thread")
        cause = f" ({signal.strsignal(-ending)})" if ending < 0 and ending != -signal.SIGKILL else ""
        return CodeOutcome("format_error", None, "Crash", f"the code ended without an answer{cause}")

    def _release(self) -> None:
        self._held = None
        if self._snippets:
            snippets, self._snippets = self._snippets, None
            with snippets.control:
                self._tables.stop()

    def close(self) -> None:
        # Each process ends its child, and then itself.
        for forker in filter(None, (self._snippets, self._tables)):
            with forker.control, suppress(OSError):
                forker.control.shutdown(socket.SHUT_RDWR)
        self._process.wait()


def _converse(channel: socket.socket, code: str, timeout: float) -> CodeOutcome | None:
    deadline = time.monotonic() + timeout
    reply = bytearray()
    with suppress(TimeoutError):
        with suppress(ConnectionError):
            channel.settimeout(timeout)
            channel.sendall(json.dumps([code, math.ceil(timeout)]).encode() + b"\n")
        while (left := deadline - time.monotonic()) > 0:
            channel.settimeout(left)
            if not (part := channel.recv(2**16)):
                return read_outcome(bytes(reply))
            reply += part
            if len(reply) > MAX_REPLY_BYTES:
                return LONG_ANSWER
    return CodeOutcome("timeout", None, "Timeout", f"the code was stopped after {timeout:g} s")


def _unavailable(cause: str) -> SetupError:
    return SetupError(
        f"Model-written code is not run, because the sandbox cannot isolate it here: {cause.rstrip('.')}. "
        "Score the answers instead of the code, or use Linux 5.13 or later with Landlock."
    )
