"""Unpacks zips into temporary folders, in small pieces and within limits."""

import shutil
import stat
import tempfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import TracebackType
from typing import Self

from sqlsight.errors import InputError
from sqlsight.formats.files import READERS
from sqlsight.formats.files.text import MAX_FILE_BYTES
from sqlsight.formats.folders import SQLITE_SUFFIXES, is_clutter, is_sqlite, is_zip
from sqlsight.formats.wording import quoted
from sqlsight.progress import Progress

MAX_UNPACKED_BYTES = 64 * 2**30
MAX_MEMBERS = 100_000
# Text shrinks some tens of times. Only a database's empty pages honestly shrink more than this.
MAX_RATIO = 500
_ALWAYS_ALLOWED_BYTES = 64 * 2**20
_WANTED = (*READERS, *SQLITE_SUFFIXES, *(f"{suffix}-wal" for suffix in SQLITE_SUFFIXES), ".zip")


class Unpacker:
    """Its folders last until it is closed. Messages raised inside it name the zip, not the folder."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._zips: dict[Path, Path] = {}
        self._unpacked = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        for folder, archive in reversed(self._zips.items()):
            shutil.rmtree(folder.parent, ignore_errors=True)
            if isinstance(error, InputError):
                error.args = (str(error).replace(str(folder), str(archive)),)

    def open(self, path: Path) -> Path:
        """The folder with a zip's files; any other path as it is."""
        if not is_zip(path):
            return path
        # A level down, so that a reader who looks beside the files finds nobody else's.
        folder = Path(tempfile.mkdtemp(prefix="sqlsight-"), path.name)
        folder.mkdir()
        self._zips[folder] = path
        try:
            with zipfile.ZipFile(path) as archive:
                self._extract(archive, self._members(path, archive, folder), folder, f"Unpacking {path.name}")
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError) as error:
            raise InputError(f"{path} is damaged or is not an ordinary zip: {error}") from None
        except (FileExistsError, NotADirectoryError) as error:
            raise InputError(f"{error.filename} is in the zip twice.") from None
        return folder

    def _members(self, path: Path, archive: zipfile.ZipFile, folder: Path) -> list[zipfile.ZipInfo]:
        """Sizes can be trusted: zipfile stops reading a member at the size it declares."""
        members = archive.infolist()
        if len(members) > MAX_MEMBERS:
            raise InputError(f"{path} holds more than the limit of {MAX_MEMBERS:,} files.")
        self._unpacked += sum(member.file_size for member in members)
        if self._unpacked > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{path} unpacks past the limit of {MAX_UNPACKED_BYTES // 2**30} GiB. "
                "If you trust it, unpack it yourself and give the folder."
            )
        for member in members:
            if fault := _fault(archive, member):
                raise InputError(f"{path}: {quoted(member.filename)} {fault}.")
        wanted = [
            member
            for member in members
            if member.filename.lower().endswith(_WANTED) and not any(map(is_clutter, _relative(member).parts))
        ]
        if sum(member.file_size for member in wanted) > shutil.disk_usage(folder).free:
            raise InputError(
                f"{path} does not fit in {tempfile.gettempdir()}. Set TMPDIR to a folder with more room."
            )
        return wanted

    def _extract(
        self, archive: zipfile.ZipFile, members: list[zipfile.ZipInfo], folder: Path, stage: str
    ) -> None:
        done, total = 0, sum(member.file_size for member in members)
        for member in members:
            target = folder / _relative(member)
            target.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(member) as source, target.open("xb") as copy:
                while piece := source.read(2**20):
                    done += copy.write(piece)
                    self._progress(stage, done, total)


def _relative(member: zipfile.ZipInfo) -> PurePosixPath:
    return PurePosixPath(member.filename.replace("\\", "/"))


def _fault(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> str | None:
    path = _relative(member)
    if path.is_absolute() or ".." in path.parts or PureWindowsPath(path).drive:
        return "escapes the zip's folder"
    if stat.S_ISLNK(member.external_attr >> 16):
        return "is a link, which could point outside the zip's folder. Put the file itself in the zip"
    if member.flag_bits & 1:
        return "is encrypted. Unpack the zip yourself and give the folder"
    if member.file_size <= _ALWAYS_ALLOWED_BYTES:
        return None
    if is_sqlite(path):
        with archive.open(member) as source:
            if source.read(16) == b"SQLite format 3\0":
                return None
    if member.file_size > MAX_RATIO * member.compress_size:
        return f"unpacks past the limit of {MAX_RATIO} times its packed size"
    if member.file_size > MAX_FILE_BYTES and path.suffix.lower() in READERS:
        return f"unpacks past the limit of {MAX_FILE_BYTES // 2**30} GiB"
    return None
