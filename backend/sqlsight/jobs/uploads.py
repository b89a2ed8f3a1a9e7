"""Files from the browser, kept in the store's home until they are imported or abandoned."""

import errno
import os
import re
import shutil
import threading
import time
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from sqlsight.errors import InputError
from sqlsight.manager.errors import NotFoundError
from sqlsight.manager.mongodb.room import SPARE_BYTES
from sqlsight.manager.store.sessions import new_id

UPLOAD_BYTES = 64 * 1024**3
UPLOAD_FILES = 20_000
PATH_BYTES = 600
NAME_BYTES = 255
ABANDONED_SECONDS = 24 * 60 * 60
COPY_BYTES = 1024 * 1024


class TooLargeError(InputError):
    """Past a stated limit."""


@dataclass(slots=True)
class _Usage:
    files: int = 0
    size: int = 0


class Uploads:
    def __init__(self, home: Path) -> None:
        self._root = home / "uploads"
        self._usage: defaultdict[str, _Usage] = defaultdict(_Usage)
        self._lock = threading.Lock()

    def create(self) -> str:
        upload = new_id()
        self._root.mkdir(mode=0o700, exist_ok=True)
        # A level down, so that a reader who looks beside the files finds nobody else's.
        (self._root / upload / "files").mkdir(parents=True)
        return upload

    def folder(self, upload: str) -> Path:
        folder = self._root / upload / "files"
        if not (re.fullmatch("[0-9a-f]{32}", upload) and folder.is_dir()):
            raise NotFoundError("These files are no longer on the server. Drop them again.")
        return folder

    def add(self, upload: str, relative_path: str, content: IO[bytes], announced: int) -> None:
        """A file appears whole or not at all. One that announces its size is refused before it is read."""
        folder = self.folder(upload)
        path = folder.joinpath(*_safe_parts(relative_path))
        partial, reserved = folder.parent / new_id(), announced
        self._reserve(upload, 1, announced)
        try:
            with partial.open("wb") as file:
                while piece := content.read(COPY_BYTES):
                    if (unannounced := file.tell() + len(piece) - reserved) > 0:
                        self._reserve(upload, 0, unannounced)
                        reserved += unannounced
                    file.write(piece)
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.replace(path)
        except (FileExistsError, IsADirectoryError, NotADirectoryError):
            raise InputError(f"{relative_path} uses one name for both a file and a folder.") from None
        except FileNotFoundError:
            raise NotFoundError("The upload was discarded while this file was arriving.") from None
        finally:
            with suppress(FileNotFoundError):
                partial.unlink()
                self._release(upload, reserved)

    def remove(self, upload: str) -> None:
        with suppress(NotFoundError):
            shutil.rmtree(self.folder(upload).parent, ignore_errors=True)
        self._usage.pop(upload, None)

    def remove_abandoned(self, needed: Collection[str]) -> None:
        for folder in list(self._root.glob("*")):
            with suppress(FileNotFoundError):
                if folder.name not in needed and time.time() - folder.stat().st_mtime > ABANDONED_SECONDS:
                    shutil.rmtree(folder, ignore_errors=True)

    def _reserve(self, upload: str, files: int, size: int) -> None:
        with self._lock:
            usage = self._usage[upload]
            if usage.files + files > UPLOAD_FILES or usage.size + size > UPLOAD_BYTES:
                raise TooLargeError(
                    f"An upload holds at most {UPLOAD_FILES:,} files and {UPLOAD_BYTES / 1024**3:g} GiB. "
                    "Use `sqlsight import` for more."
                )
            if size > shutil.disk_usage(self._root).free - SPARE_BYTES:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            usage.files += files
            usage.size += size

    def _release(self, upload: str, size: int) -> None:
        with self._lock:
            self._usage[upload].files -= 1
            self._usage[upload].size -= size


def _safe_parts(relative_path: str) -> list[str]:
    parts = relative_path.split("/")
    if any(part in ("", ".", "..") for part in parts) or re.search(r"[\x00-\x1f\\]", relative_path):
        raise InputError(f"{relative_path[:PATH_BYTES]!r} is not a plain relative path, like data/dev.json.")
    if len(relative_path.encode()) > PATH_BYTES or any(len(part.encode()) > NAME_BYTES for part in parts):
        raise InputError(f"A path takes at most {PATH_BYTES} bytes, and each name in it {NAME_BYTES}.")
    return parts
