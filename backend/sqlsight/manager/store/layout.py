"""The store's format and collections. A backup holds exactly those that are listed here."""

from sqlsight.errors import SetupError
from sqlsight.manager.mongodb.connection import Mongo

FORMAT_VERSION = 3
"""Each migration raises it by one, so that earlier releases refuse the store."""
FORMAT = {"_id": "format"}
"""Finds, in `settings`, the store's version, the migrations that it has had, and who holds its lock."""

COLLECTIONS: dict[str, list[str]] = {
    "datasets": ["name"],
    "pages": ["owner", "kind", "number", "part"],
    "databases.files": [],
    "databases.chunks": ["files_id", "n"],
    "annotations": ["owner", "question"],
    "selections": ["owner", "name"],
    "decisions": ["owner", "question"],
    "jobs": [],
    "settings": [],
}
"""Each with the fields that together are unique in it, if any are."""

TRANSIENT = ("sessions", "claims")
"""They describe running processes, so they are of no use in another store."""

SESSION_SECONDS = 24 * 60 * 60


def refuse_newer(version: int, what: str) -> None:
    if version > FORMAT_VERSION:
        raise SetupError(
            f"{what} has format {version}, from a newer sqlsight; this one reads up to format "
            f"{FORMAT_VERSION}. Upgrade sqlsight to use it. Nothing was changed."
        )


def create_indexes(mongo: Mongo, prefix: str = "") -> None:
    for name, unique in COLLECTIONS.items():
        if unique:
            mongo[prefix + name].create_index(unique, unique=True)
        else:
            mongo[prefix + name].create_index("_id")  # Which only makes the collection.
    mongo[f"{prefix}databases.files"].create_index(["filename", "uploadDate"])  # As GridFS would.
    mongo.sessions.create_index("seen", expireAfterSeconds=SESSION_SECONDS)
