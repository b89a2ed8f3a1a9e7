"""Work that one process does to the whole store, while any that opens it waits."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from pymongo.errors import PyMongoError

from sqlsight.manager.mongodb.connection import Document, Mongo
from sqlsight.manager.store.layout import FORMAT, FORMAT_VERSION, create_indexes, refuse_newer
from sqlsight.manager.store.migrations import STEPS, migrate, pending
from sqlsight.manager.store.staging import settle
from sqlsight.progress import Progress

if TYPE_CHECKING:
    from sqlsight.manager.store import Store

POLL_SECONDS = 0.1


def read_format(mongo: Mongo) -> Document:
    """It writes only to a new store, so one that is refused is left as it was."""
    while (record := mongo.settings.find_one(FORMAT)) is None:
        new = {"version": FORMAT_VERSION, "steps": list(STEPS)}
        mongo.settings.update_one(FORMAT, {"$setOnInsert": new}, upsert=True)
    refuse_newer(record["version"], "This store")
    return record


def make_ready(store: "Store", progress: Progress) -> None:
    record = read_format(store.mongo)
    if record["version"] < FORMAT_VERSION or pending(record.get("steps", [])) or "holder" in record:
        with locked(store, progress):
            migrate(store, progress)
    create_indexes(store.mongo)


@contextmanager
def locked(store: "Store", progress: Progress) -> Iterator[None]:
    """The lock passes on when its holder dies, and what that one left of a restore is settled first."""
    settings, mine = store.mongo.settings, {"holder": store.session.id}
    while True:
        holder = read_format(store.mongo).get("holder")
        if holder and store.session.sees_alive(holder):
            progress("Waiting for another sqlsight to upgrade or restore the store", 0, None)
            time.sleep(POLL_SECONDS)
        elif settings.update_one({**FORMAT, "holder": holder}, {"$set": mine}).matched_count:
            break
    try:
        settle(store.mongo)
        yield
    finally:
        # One that is left lapses with the session, and has the next process settle what was unfinished.
        with suppress(PyMongoError):
            if settings.find_one(FORMAT | mine):
                settle(store.mongo)
                settings.update_one(FORMAT | mine, {"$unset": {"holder": True}})
