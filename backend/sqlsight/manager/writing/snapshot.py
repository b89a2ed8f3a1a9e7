"""A dataset pinned down for storing: whole files, their hashes, and a fingerprint of it all."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from sqlsight.execution.schema import read_schema
from sqlsight.manager.store import Manifest
from sqlsight.manager.store.encoding import encode_question
from sqlsight.manager.store.files import Files, Transfer, whole_file
from sqlsight.manager.store.pages import to_json
from sqlsight.progress import Progress
from sqlsight.records import Dataset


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
        whole = {path: whole_file(path, scratch, progress) for path in sources}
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
