"""The one way sqlsight opens a user's database."""

import sqlite3
from operator import methodcaller
from pathlib import Path


def connect(path: Path) -> sqlite3.Connection:
    """Read-only. Text that is not UTF-8 keeps its bytes, as surrogate escapes."""
    path = path.resolve()
    # Even a read-only connection leaves files beside a WAL database unless it is declared immutable,
    # but an immutable one would miss what a live log holds.
    has_log = any(Path(f"{path}-{log}").exists() for log in ("wal", "journal"))
    connection = sqlite3.connect(
        f"{path.as_uri()}?mode=ro&immutable={int(not has_log)}",
        uri=True,
        isolation_level=None,
        check_same_thread=False,
        cached_statements=0,  # A cached statement would skip the authorizer.
    )
    connection.text_factory = methodcaller("decode", "utf-8", "surrogateescape")
    return connection
