"""A dataset pinned down for storing: whole files, their hashes, and a fingerprint of it all."""

import hashlib
import sqlite3
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.execution.connection import connect
from sqlsight.execution.schema import read_schema
from sqlsight.manager.store import Manifest
from sqlsight.manager.store.encoding import encode_question
from sqlsight.manager.store.files import Files, Transfer
from sqlsight.manager.store.pages import to_json
from sqlsight.manager.store.sessions import new_id
from sqlsight.progress import Progress
from sqlsight.records import Dataset

_PAGES_PER_REPORT = 4096


@dataclass(frozen=True, slots=True)
class Snapshot:
    dataset: Dataset
    hashes: dict[Path, str]
    manifest: Manifest
    fingerprint: str


def take_snapshot(dataset: Dataset, store_files: Files, scratch: Path, progress: Progress) -> Snapshot:
    sources = dict.fromkeys(path for each in dataset.databases.values() for path in (each.path, *each.suite))
    if dataset.table_qa:
        whole = {path: path for path in sources}
    else:
        for path in sources:
            read_schema(path)  # Refuses a corrupt file by its own name, before any long work.
        whole = {path: _with_its_log(path, scratch, progress) for path in sources}
    databases = {
        name: replace(each, path=whole[each.path], suite=tuple(whole[path] for path in each.suite))
        for name, each in dataset.databases.items()
    }

    sizes = {path: path.stat().st_size for path in whole.values()}
    transfer = Transfer("Checking databases", sum(sizes.values()), progress)
    hashes = {path: store_files.content_hash(path, transfer) for path in sizes}
    manifest: Manifest = dict.fromkeys(sorted({question.database for question in dataset.questions}))
    for name, each in sorted(databases.items()):
        files = [(hashes[path], sizes[path]) for path in (each.path, *each.suite)]
        # A table file is read by its extension.
        table = {"suffix": each.path.suffix.lower()} if dataset.table_qa else {}
        manifest[name] = {"files": files, "foreign_keys": each.foreign_keys, **table}

    digest = hashlib.sha256(to_json([dataset.benchmark, manifest]))
    for question in dataset.questions:
        # Without empty fields, so that one added in a later release leaves fingerprints as they are.
        digest.update(to_json({k: v for k, v in encode_question(question).items() if v is not None}))
    return Snapshot(replace(dataset, databases=databases), hashes, manifest, digest.hexdigest())


def _with_its_log(path: Path, scratch: Path, progress: Progress) -> Path:
    """The file itself, or a snapshot where a log beside it holds part of the database."""
    logs = (Path(f"{path.resolve()}-{log}") for log in ("wal", "journal"))
    if not any(log.exists() and log.stat().st_size for log in logs):
        return path
    snapshot = scratch / f"{new_id()}.sqlite"
    try:
        with closing(connect(path)) as source, closing(sqlite3.connect(snapshot)) as target:
            # Within one read transaction, or every write to the source would restart the copy.
            source.execute("BEGIN").execute("SELECT count(*) FROM sqlite_master").fetchall()
            source.backup(
                target,
                pages=_PAGES_PER_REPORT,
                progress=lambda _, left, total: progress(f"Copying {path.name}", total - left, total),
            )
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path} cannot be read as an SQLite database: {error}.") from error
    return snapshot
