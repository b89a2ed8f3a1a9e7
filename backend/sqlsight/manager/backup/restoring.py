"""Makes the store what a backup holds: all of it, or nothing."""

import shutil
import zipfile
from collections.abc import Iterator
from typing import IO

from bson import CodecOptions, decode_file_iter
from bson.raw_bson import RawBSONDocument

from sqlsight.errors import SetupError
from sqlsight.formats.exports.whole_file import whole_file
from sqlsight.formats.wording import counted
from sqlsight.manager.backup.archive import COLLECTION_MEMBERS, REPLIES_MEMBER
from sqlsight.manager.errors import ConflictError
from sqlsight.manager.mongodb.room import require_room
from sqlsight.manager.store import Store
from sqlsight.manager.store.files import Transfer
from sqlsight.manager.store.layout import FORMAT, FORMAT_VERSION, create_indexes
from sqlsight.manager.store.migrations import migrate
from sqlsight.manager.store.staging import PREFIX, settle
from sqlsight.manager.store.upkeep import locked
from sqlsight.progress import Progress

BATCH_BYTES = 8 * 1024 * 1024


def restore(store: Store, backup: zipfile.ZipFile, progress: Progress, *, replace: bool) -> None:
    with locked(store, progress):
        _check_free(store, replace)
        _load(store, backup, progress)
        _write_replies(store, backup)
        mine = {**FORMAT, "holder": store.session.id}
        if not store.mongo.settings.update_one(mine, {"$set": {"restored": True}}).matched_count:
            raise SetupError("The restore was out of touch with MongoDB for too long. Try again.")
        shutil.rmtree(store.files.cache, ignore_errors=True)
        settle(store.mongo)
        migrate(store, progress)


def _check_free(store: Store, replace: bool) -> None:
    if not replace and (names := [dataset.name for dataset in store.catalogue.datasets()]):
        raise ConflictError(
            f"The store holds {counted(len(names), 'dataset')} ({', '.join(names)}). Use --replace to delete "
            "all of that and put the backup in its place, or set SQLSIGHT_HOME to restore to another store."
        )
    if store.session.others({}):
        raise ConflictError("Another sqlsight has the store open. Stop it, and restore again.")


def _load(store: Store, backup: zipfile.ZipFile, progress: Progress) -> None:
    mongo = store.mongo
    require_room(mongo, sum(it.compress_size for it in backup.infolist()))
    create_indexes(mongo, PREFIX)
    transfer = Transfer("Restoring", sum(it.file_size for it in backup.infolist()), progress)
    for member, name in COLLECTION_MEMBERS.items():
        if member in backup.namelist():
            with backup.open(member) as file:
                for batch in _batches(file, transfer):
                    require_room(mongo, BATCH_BYTES)
                    mongo[PREFIX + name].insert_many(batch)
    # The lock and today's format go along, so that no release opens the store before it is migrated.
    held = {"holder": store.session.id, "version": FORMAT_VERSION}
    mongo[f"{PREFIX}settings"].update_one(FORMAT, {"$set": held}, upsert=True)


def _batches(file: IO[bytes], transfer: Transfer) -> Iterator[list[RawBSONDocument]]:
    batch, size = [], 0
    for document in decode_file_iter(file, CodecOptions(RawBSONDocument)):
        batch.append(document)
        size += len(document.raw)
        transfer.advance(len(document.raw))
        if size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _write_replies(store: Store, backup: zipfile.ZipFile) -> None:
    """One that is here already holds at least as much."""
    for name in filter(REPLIES_MEMBER.fullmatch, backup.namelist()):
        if not (path := store.home / name).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with whole_file(path) as draft:
                draft.write_bytes(backup.read(name))
