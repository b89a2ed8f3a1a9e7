"""Finds the MongoDB that holds the store."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import platformdirs
from pymongo import MongoClient
from pymongo.database import Database
from pymongo.errors import ConnectionFailure, OperationFailure, PyMongoError

from sqlsight.errors import SetupError
from sqlsight.manager.mongodb.private_server import private_server
from sqlsight.manager.mongodb.room import DISK_FULL, is_full
from sqlsight.progress import Progress

URL_VARIABLE = "SQLSIGHT_MONGODB_URL"
PASSWORD_VARIABLE = "SQLSIGHT_MONGODB_PASSWORD"

Document = dict[str, Any]
Mongo = Database[Document]

# They override the URL's. Every write waits for the journal, on most members of a replica set: after a
# crash, what was published has all that it names. A sweep that read a lagging member would delete too much.
_CLIENT_OPTIONS: dict[str, Any] = {
    "w": "majority",
    "journal": True,
    "readPreference": "primary",
    "tz_aware": True,
    "serverSelectionTimeoutMS": 10_000,
}


def home_folder() -> Path:
    return (
        Path(os.environ.get("SQLSIGHT_HOME") or platformdirs.user_data_dir("sqlsight")).expanduser().resolve()
    )


@contextmanager
def connect(home: Path, progress: Progress) -> Iterator[Mongo]:
    with ExitStack() as stack:
        url = os.environ.get(URL_VARIABLE) or stack.enter_context(private_server(home, progress))
        # Given apart from the URL, it needs no escaping.
        login: Document = {"password": it} if (it := os.environ.get(PASSWORD_VARIABLE)) else {}
        try:
            client = MongoClient[Document](url, **_CLIENT_OPTIONS, **login)
            mongo = stack.enter_context(client).get_default_database("sqlsight")
        except (PyMongoError, ValueError):
            # The driver's message may quote part of the password.
            raise SetupError(
                f"{URL_VARIABLE} cannot be used. Its form is mongodb://USER:PASSWORD@HOST:PORT/DATABASE, "
                "with special characters in the user and password percent-encoded."
            ) from None
        try:
            yield mongo
        except PyMongoError as error:
            raise SetupError(describe_failure(error)) from None


def describe_failure(error: PyMongoError) -> str:
    """In words that never hold the URL's password."""
    url = os.environ.get(URL_VARIABLE)
    address = url and re.split("[/?]", url.rpartition("@")[2].split("://")[-1])[0]
    server = f"The MongoDB at {address} ({URL_VARIABLE})" if url else "The store's MongoDB"
    if not url and is_full(home_folder()):
        return DISK_FULL
    if isinstance(error, ConnectionFailure):
        return f"{server} stopped or cannot be reached. Nothing stored is lost; try again once it is running."
    reason = (error.details or {}).get("errmsg") if isinstance(error, OperationFailure) else None
    return f"{server} refused: {reason or type(error).__name__}"
