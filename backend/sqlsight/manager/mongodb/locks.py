"""File locks as signs of life: the system drops them however their holder ends."""

import fcntl
import os
from io import FileIO
from pathlib import Path
from weakref import WeakSet

_lock_files: WeakSet[FileIO] = WeakSet()


def open_lock(path: Path) -> FileIO:
    """A file to lock, which forked children do not keep open."""
    file = path.open("ab", buffering=0)
    _lock_files.add(file)
    return file


def try_lock(file: FileIO, kind: int) -> bool:
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def is_held(path: Path) -> bool:
    """Whether someone has it exclusively. Raises FileNotFoundError rather than create it."""
    with path.open("rb", buffering=0) as file:
        return not try_lock(file, fcntl.LOCK_SH)


def _close_inherited() -> None:
    for file in _lock_files:
        file.close()


os.register_at_fork(after_in_child=_close_inherited)
