"""Which processes have the store open, and what they are writing that nothing names yet."""

import fcntl
import shutil
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from pymongo.errors import PyMongoError

from sqlsight.errors import SetupError
from sqlsight.manager.mongodb.connection import Document, Mongo
from sqlsight.manager.mongodb.locks import is_held, open_lock
from sqlsight.manager.mongodb.room import require_room
from sqlsight.manager.store.layout import FORMAT_VERSION

HEARTBEAT_SECONDS = 10
PRESUMED_DEAD_SECONDS = 90


def new_id() -> str:
    return uuid.uuid4().hex


@dataclass(frozen=True, slots=True)
class Claim:
    """Keeps the sweep away from what is written but not yet published."""

    session: "Session"
    id: str

    def hold(self, stored_id: str, size: int = 0) -> str:
        """`size` is how much will be written under it, where that is known."""
        require_room(self.session.mongo, size)
        self.hold_all([stored_id])
        return stored_id

    def hold_all(self, ids: list[str]) -> None:
        self.session.mongo.claims.update_one({"_id": self.id}, {"$addToSet": {"ids": {"$each": ids}}})

    def confirm(self) -> None:
        """Call just before publishing."""
        self.session.beat()
        if self.session.mongo.claims.find_one({"_id": self.id}, {"_id": True}) is None:
            raise SetupError(
                "This work was out of touch with MongoDB for so long that it was cleared away. Try again."
            )


@dataclass(frozen=True, slots=True)
class Session:
    mongo: Mongo
    folder: Path
    """For temporary files. It is removed once the process has ended, however it ends."""

    @property
    def id(self) -> str:
        return self.folder.name

    def beat(self) -> None:
        change = {"$currentDate": {"seen": True}, "$set": {"format": FORMAT_VERSION}}
        self.mongo.sessions.update_one({"_id": self.id}, change, upsert=True)

    def others(self, wanted: Document) -> list[str]:
        """The other living sessions that match."""
        found = self.mongo.sessions.distinct("_id", wanted)
        return [other for other in found if other != self.id and self.sees_alive(other)]

    def sees_alive(self, other: str) -> bool:
        """Certain for a process with the same home; any other is judged by its heartbeat."""
        with suppress(FileNotFoundError):
            return is_held(self.folder.parent / other / "lock")
        recent = {"$gt": ["$seen", {"$subtract": ["$$NOW", PRESUMED_DEAD_SECONDS * 1000]}]}
        return self.mongo.sessions.find_one({"_id": other, "$expr": recent}) is not None

    @contextmanager
    def claim(self) -> Iterator[Claim]:
        claim = Claim(self, new_id())
        self.mongo.claims.insert_one({"_id": claim.id, "session": self.id, "ids": []})
        try:
            yield claim
        finally:
            with suppress(PyMongoError):  # It then lapses with the session.
                self.mongo.claims.delete_one({"_id": claim.id})

    def forget(self, ended: str) -> None:
        folder = self.folder.parent / ended
        # First, since MongoDB may be waiting for the space.
        for path in folder.glob("*"):
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
        self.mongo.sessions.delete_one({"_id": ended})
        shutil.rmtree(folder, ignore_errors=True)

    def clear_the_dead(self) -> None:
        for lock in list(self.folder.parent.glob("*/lock")):
            if not self.sees_alive(lock.parent.name):
                self.forget(lock.parent.name)
        for owner in self.mongo.claims.distinct("session"):
            if not self.sees_alive(owner):
                self.mongo.claims.delete_many({"session": owner})


@contextmanager
def open_session(mongo: Mongo, home: Path) -> Iterator[Session]:
    (home / "sessions").mkdir(mode=0o700, exist_ok=True)
    session = Session(mongo, home / "sessions" / new_id())
    session.folder.mkdir()
    closing = threading.Event()
    heart = threading.Thread(target=_beat_until, args=(session, closing), daemon=True)
    with open_lock(session.folder / "new") as lock:
        # Named only once held, so that nobody takes a newcomer for dead.
        fcntl.flock(lock, fcntl.LOCK_EX)
        (session.folder / "new").rename(session.folder / "lock")
        session.beat()
        heart.start()
        try:
            yield session
        finally:
            closing.set()
            heart.join()
            # Without MongoDB the folder stays, and its free lock tells others that this one has ended.
            with suppress(PyMongoError):
                session.forget(session.id)


def _beat_until(session: Session, closing: threading.Event) -> None:
    while not closing.wait(HEARTBEAT_SECONDS):
        with suppress(PyMongoError):
            session.beat()
