"""A backup is a zip: each collection as BSON, the replies not stored yet, and a manifest of checksums."""

import hashlib
import json
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.formats.exports.whole_file import whole_file
from sqlsight.manager.store.files import Transfer
from sqlsight.manager.store.layout import COLLECTIONS, FORMAT_VERSION, refuse_newer
from sqlsight.progress import Progress

MANIFEST = "sqlsight-backup.json"
COLLECTION_MEMBERS = {f"{name}.bson": name for name in COLLECTIONS}
REPLIES_MEMBER = re.compile(r"replies/\w+/\w+\.jsonl")
_MANIFEST_BYTES = 16 * 1024 * 1024
# What zipfile raises depends on which of its fields was hit.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, TypeError, ValueError)


def is_backup(path: Path) -> bool:
    if not (path.is_file() and zipfile.is_zipfile(path)):
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except _DAMAGE:
        return False


def write_backup(path: Path, members: Mapping[str, Iterable[bytes]]) -> None:
    with whole_file(path) as draft, draft.open("wb") as file:
        draft.chmod(0o600)  # As private as the store.
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            checksums = {name: _write(archive, name, pieces) for name, pieces in members.items()}
            archive.writestr(MANIFEST, json.dumps({"format": FORMAT_VERSION, "sha256": checksums}, indent=2))
        file.flush()
        os.fsync(file.fileno())


def _write(archive: zipfile.ZipFile, name: str, pieces: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    with archive.open(name, "w", force_zip64=True) as member:
        for piece in pieces:
            digest.update(piece)
            member.write(piece)
    return digest.hexdigest()


@contextmanager
def open_backup(path: Path, progress: Progress) -> Iterator[zipfile.ZipFile]:
    """All of it has been read and checked before it is given."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    with file:
        try:
            archive = zipfile.ZipFile(file)
            _check(path, archive, progress)
        except InputError:
            raise
        except (*_DAMAGE, OSError):
            raise InputError(
                f"{path} is cut short or damaged, or is not a sqlsight backup. Nothing was changed."
            ) from None
        yield archive


def _check(path: Path, archive: zipfile.ZipFile, progress: Progress) -> None:
    names = set(archive.namelist())
    if MANIFEST not in names:
        raise InputError(f"{path} is not a sqlsight backup. For a dataset, use `sqlsight import`.")
    with archive.open(MANIFEST) as member:
        manifest = json.loads(member.read(_MANIFEST_BYTES))
    refuse_newer(manifest["format"], str(path))
    transfer = Transfer("Checking the backup", sum(it.file_size for it in archive.infolist()), progress)
    found = {}
    for name in names - {MANIFEST}:
        if name not in COLLECTION_MEMBERS and not REPLIES_MEMBER.fullmatch(name):
            raise InputError(
                f"{path} holds {name!r}, which this sqlsight does not know. Nothing was changed."
            )
        digest = hashlib.sha256()
        with archive.open(name) as member:
            for chunk in transfer.chunks(member):
                digest.update(chunk)
        found[name] = digest.hexdigest()
    if found != manifest["sha256"] or "settings.bson" not in found:
        raise zipfile.BadZipFile
