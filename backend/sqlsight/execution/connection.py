"""The one way sqlsight opens a user's database."""

import sqlite3
import sys
from contextlib import closing
from functools import cache
from operator import methodcaller
from pathlib import Path

from sqlsight.errors import SetupError

OLDEST_SQLITE = (3, 31)
"""Earlier ones ignore the limit on a query's memory, and some cannot list a table's columns."""


def connect(path: Path) -> sqlite3.Connection:
    """Read-only. Text that is not UTF-8 keeps its bytes, as surrogate escapes."""
    _check_library()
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
    return with_usual_dialect(connection)


def with_usual_dialect(connection: sqlite3.Connection) -> sqlite3.Connection:
    """A fifth of Spider's golds write text in double quotes, which some builds of SQLite refuse."""
    if sys.version_info >= (3, 12):
        connection.setconfig(sqlite3.SQLITE_DBCONFIG_DQS_DML)
        connection.setconfig(sqlite3.SQLITE_DBCONFIG_DQS_DDL)
    return connection


@cache
def _check_library() -> None:
    """Python takes whichever SQLite the system has."""
    own = f"This Python's SQLite, {sqlite3.sqlite_version},"
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise SetupError(f"{own} is older than {oldest}. Use a Python from conda-forge or uv.")
    with closing(with_usual_dialect(sqlite3.connect(":memory:"))) as connection:
        try:
            connection.execute('SELECT "text"')
        except sqlite3.OperationalError:
            raise SetupError(
                f"{own} refuses text in double quotes, so it would fail right queries. "
                "Use Python 3.12 or later, which can turn that on."
            ) from None
