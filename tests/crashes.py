"""Real crashes on demand. As `sitecustomize`, this gives every SQLite connection functions that misbehave."""

import ctypes
import os
import signal
import sqlite3
import time
from pathlib import Path

_connect = sqlite3.connect


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def pause(path):
    """The first call leaves its process's id at this path, and never returns."""
    if not Path(path).is_symlink():
        Path(path).symlink_to(str(os.getpid()))
        time.sleep(3600)
    return 1


def connect(*arguments, **options):
    connection = _connect(*arguments, **options)
    connection.create_function("segfault", 0, lambda: ctypes.string_at(0))
    connection.create_function("segfault_unless", 1, lambda safe: safe or ctypes.string_at(0))
    connection.create_function("kill", 0, kill)
    connection.create_function("pause", 1, pause)
    return connection


sqlite3.connect = connect
