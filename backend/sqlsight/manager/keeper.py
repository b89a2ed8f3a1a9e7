"""Runs the private mongod for as long as any process holds the users' lock.

A script of its own, on the standard library alone, because it must outlive whoever started it.
"""

import fcntl
import os
import signal
import subprocess
import sys
from contextlib import suppress

POLL_SECONDS = 0.2


def keep(users_lock: str, running_lock: int, command: list[str]) -> None:
    with open(users_lock, "ab") as users:  # noqa: PTH123
        # SIGKILL, as from a system short of memory, is no fault of mongod's: its users still need it.
        while _run_while_used(command, users.fileno(), running_lock) == -signal.SIGKILL:
            pass


def _run_while_used(command: list[str], users: int, running_lock: int) -> int:
    with subprocess.Popen(command, pass_fds=[running_lock]) as mongod:
        while True:
            with suppress(subprocess.TimeoutExpired):
                return mongod.wait(POLL_SECONDS)
            with suppress(BlockingIOError):
                # Held until this script ends, so newcomers wait and then start a fresh server.
                fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                mongod.terminate()
                return 0


if __name__ == "__main__" and os.fork() == 0:
    keep(sys.argv[1], int(sys.argv[2]), sys.argv[3:])
