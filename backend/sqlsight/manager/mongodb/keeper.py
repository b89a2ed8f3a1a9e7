"""Runs the private mongod for as long as any process holds the users' lock.

A script of its own, on the standard library alone, because it must outlive whoever started it.
"""

import fcntl
import os
import subprocess
import sys
from contextlib import suppress

POLL_SECONDS = 0.2


def keep(users_lock: str, running_lock: int, command: list[str]) -> None:
    with open(users_lock, "ab") as users, subprocess.Popen(command, pass_fds=[running_lock]) as mongod:  # noqa: PTH123
        while True:
            with suppress(subprocess.TimeoutExpired):
                mongod.wait(POLL_SECONDS)
                return
            with suppress(BlockingIOError):
                # Held until this script ends, so newcomers wait and then start a fresh server.
                fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                mongod.terminate()
                return


if __name__ == "__main__" and os.fork() == 0:
    keep(sys.argv[1], int(sys.argv[2]), sys.argv[3:])
