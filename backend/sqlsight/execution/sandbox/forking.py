"""Forks on request. Each child gets a channel of its own, so what it is told never reaches its parent."""

import ctypes
import os
import select
import signal
import socket
from collections.abc import Callable
from contextlib import suppress

_PR_SET_PDEATHSIG = 1
_PARENT_CHECK_MILLISECONDS = 500


class Forker:
    """The asking end of `serve_forks`. Raises ConnectionError when the other end has gone."""

    def __init__(self, control: socket.socket) -> None:
        self.control = control

    def start(self) -> socket.socket:
        own, theirs = socket.socketpair()
        with theirs:
            try:
                socket.send_fds(self.control, [b"+"], [theirs.fileno()])
            except OSError:
                own.close()
                raise
        return own

    def stop(self) -> int:
        """Ends the child, and gives its exit code: the negated signal, if one ended it."""
        self.control.sendall(b"-")
        if not (code := self.control.recv(2, socket.MSG_WAITALL)):
            raise ConnectionResetError
        return int.from_bytes(code, signed=True)


def serve_forks(control: socket.socket, parent: int, work: Callable[[socket.socket], object]) -> None:
    """Runs `work` in one child at a time, until `control` closes or `parent` ends."""
    prctl = ctypes.CDLL(None).prctl
    own = os.getpid()
    with suppress(ConnectionError):
        while descriptors := _next_request(control, parent):
            with socket.socket(fileno=descriptors[0]) as channel:
                if not (child := os.fork()):
                    try:
                        control.close()
                        prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
                        if os.getppid() == own:
                            work(channel)
                    finally:
                        os._exit(0)
            try:
                _next_request(control, parent)
            finally:
                os.kill(child, signal.SIGKILL)
                ending = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            control.sendall(ending.to_bytes(2, signed=True))


def _next_request(control: socket.socket, parent: int) -> list[int]:
    waiting = select.poll()
    waiting.register(control, select.POLLIN)
    # A fork of the parent can keep `control` open after the parent has gone.
    while os.getppid() == parent:
        if waiting.poll(_PARENT_CHECK_MILLISECONDS):
            request, descriptors, _, _ = socket.recv_fds(control, 1, 1)
            if request:
                return descriptors
            break
    raise ConnectionResetError
