"""Database files: in GridFS under their content's hash, and in a local cache for SQLite to open."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from gridfs import GridFSBucket
from gridfs.errors import CorruptGridFile, NoFile

from sqlsight.errors import InputError, SetupError
from sqlsight.manager.errors import NotFoundError
from sqlsight.manager.store.sessions import Claim, Session, new_id
from sqlsight.progress import Progress

CHUNK_BYTES = 1024 * 1024


class _Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


@dataclass(slots=True)
class Transfer:
    """Progress in bytes over several files."""

    stage: str
    total: int | None
    progress: Progress
    done: int = 0

    def advance(self, size: int) -> None:
        self.done += size
        self.progress(self.stage, self.done, self.total)

    def chunks(self, file: _Readable) -> Iterator[bytes]:
        while chunk := file.read(CHUNK_BYTES):
            yield chunk
            self.advance(len(chunk))


@dataclass(frozen=True, slots=True)
class Files:
    session: Session
    cache: Path

    @property
    def _bucket(self) -> GridFSBucket:
        return GridFSBucket(self.session.mongo, "databases", chunk_size_bytes=CHUNK_BYTES)

    def uncache(self, sha256: str) -> None:
        for path in self.cache.glob(f"{sha256}.*"):
            path.unlink(missing_ok=True)

    def uncache_deleted(self) -> None:
        """For a cache that no sweep looks after."""
        cached = {path.stem for path in self.cache.iterdir()}
        for sha256 in cached - set(self.session.mongo.databases.files.distinct("filename")):
            self.uncache(sha256)

    def content_hash(self, path: Path, transfer: Transfer) -> str:
        if path.parent == self.cache:
            transfer.advance(path.stat().st_size)
            return path.stem
        digest = hashlib.sha256()
        with path.open("rb") as file:
            for chunk in transfer.chunks(file):
                digest.update(chunk)
        return digest.hexdigest()

    def put(self, path: Path, sha256: str, claim: Claim, transfer: Transfer) -> str:
        """The id of the stored file with this content, which is uploaded only if there is none."""
        stored = self.session.mongo.databases.files
        if found := stored.find_one({"filename": sha256}):
            claim.hold(found["_id"])
            # A sweep that looked at the claims before this one was made deletes only what is still marked.
            if stored.update_one({"_id": found["_id"]}, {"$unset": {"metadata.sweep": True}}).matched_count:
                transfer.advance(found["length"])
                return str(found["_id"])
        file_id, digest = claim.hold(new_id(), path.stat().st_size), hashlib.sha256()
        upload = self._bucket.open_upload_stream_with_id(file_id, sha256)
        with path.open("rb") as file:
            for chunk in transfer.chunks(file):
                digest.update(chunk)
                upload.write(chunk)
        if digest.hexdigest() != sha256:
            raise InputError(f"{path} changed during the import. Stop what writes to it, or import a copy.")
        # Only now does it become a file; chunks without one are swept.
        upload.close()
        return file_id

    def fetch(self, sha256: str, suffix: str, transfer: Transfer) -> Path:
        path = self.cache / f"{sha256}{suffix}"
        if path.exists():
            transfer.advance(path.stat().st_size)
            return path
        self.cache.mkdir(mode=0o700, exist_ok=True)
        with TemporaryDirectory(dir=self.session.folder) as folder:
            self._download(sha256, Path(folder, path.name), transfer).replace(path)
        return path

    def _download(self, sha256: str, path: Path, transfer: Transfer) -> Path:
        digest = hashlib.sha256()
        try:
            with self._bucket.open_download_stream_by_name(sha256) as source, path.open("wb") as target:
                for chunk in transfer.chunks(source):
                    digest.update(chunk)
                    target.write(chunk)
                target.flush()
                os.fsync(target.fileno())
        except (NoFile, CorruptGridFile) as error:
            raise NotFoundError("The dataset was deleted while its databases were being read.") from error
        if digest.hexdigest() != sha256:
            raise SetupError("A stored database is damaged. Delete its dataset and import it again.")
        return path
