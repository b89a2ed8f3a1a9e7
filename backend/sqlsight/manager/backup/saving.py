"""Copies the store as it is at one moment, while others go on using it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.manager.backup.archive import COLLECTION_MEMBERS, REPLIES_MEMBER, is_backup, write_backup
from sqlsight.manager.mongodb.connection import Document
from sqlsight.manager.store import Store
from sqlsight.manager.store.files import Transfer
from sqlsight.manager.store.layout import COLLECTIONS
from sqlsight.manager.store.sessions import Claim
from sqlsight.manager.store.sweep import published
from sqlsight.progress import Progress

_OWNED_BY = {"pages": "owner", "databases.files": "_id", "databases.chunks": "files_id"}
"""The large collections. They never change, and each document belongs to an id that a dataset names."""


def back_up(store: Store, path: Path, progress: Progress) -> int:
    """How many datasets it holds."""
    if path.exists():
        if not (is_backup(path) or (path.is_file() and path.stat().st_size == 0)):
            raise InputError(f"{path} exists and is not a backup, so it is not written over.")
        if not store.catalogue.datasets() and is_backup(path):
            raise InputError(f"The store is empty, so the backup {path} is not written over.")
    # Before the datasets, since a job deletes its replies once their run is stored.
    replies = _replies(store.home)
    with store.writing() as claim:
        small, ids, count = _moment(store, claim)
        wanted = {name: {field: {"$in": ids}} for name, field in _OWNED_BY.items()}
        transfer = Transfer("Writing the backup", None, progress)
        large = {name: _streamed(store, claim, name, query, transfer) for name, query in wanted.items()}
        collections: dict[str, Iterable[bytes]] = {**small, **large}
        write_backup(
            path, {member: collections[name] for member, name in COLLECTION_MEMBERS.items()} | replies
        )
    return count


def _moment(store: Store, claim: Claim) -> tuple[dict[str, list[bytes]], list[str], int]:
    """The small collections whole, the ids that the datasets name, and how many datasets there are.

    The ids are claimed, so that they outlast a deletion. It starts again if a dataset changed meanwhile.
    """
    while True:
        before = list(store.mongo.datasets.find())
        ids = list(published(store.mongo))
        claim.hold_all(ids)
        small = {
            name: list(store.mongo[name].find_raw_batches()) for name in COLLECTIONS if name not in _OWNED_BY
        }
        if before == list(store.mongo.datasets.find()):
            return small, ids, len(before)  # type: ignore[return-value]


def _streamed(store: Store, claim: Claim, name: str, query: Document, transfer: Transfer) -> Iterator[bytes]:
    with store.mongo[name].find_raw_batches(query) as batches:
        for batch in batches:
            yield batch  # type: ignore[misc]
            transfer.advance(len(batch))
    claim.confirm()


def _replies(home: Path) -> dict[str, list[bytes]]:
    """What models have said in jobs whose runs are not stored yet. It may have been paid for."""
    found = {}
    for path in home.glob("replies/*/*"):
        if REPLIES_MEMBER.fullmatch(name := path.relative_to(home).as_posix()):
            with suppress(FileNotFoundError):
                found[name] = [path.read_bytes()]
    return found
