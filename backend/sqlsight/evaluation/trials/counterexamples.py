"""A counterexample's script as a database that queries can be tried on."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlsight.errors import InputError
from sqlsight.execution.connection import with_usual_dialect
from sqlsight.records import Database

_MOST_STEPS = 10_000_000
_MOST_PAGES = 10_000


@contextmanager
def open_counterexample(script: str) -> Iterator[Database]:
    """The script may have come in an imported file, so it can write only its own, and only so much."""
    with TemporaryDirectory(prefix="sqlsight-") as folder:
        path = Path(folder) / "counterexample.sqlite"
        with closing(with_usual_dialect(sqlite3.connect(path, isolation_level=None))) as connection:
            connection.executescript(f"PRAGMA synchronous = OFF; PRAGMA max_page_count = {_MOST_PAGES}")
            connection.set_authorizer(_within_its_file)
            connection.set_progress_handler(lambda: True, _MOST_STEPS)
            try:
                connection.executescript(script)
            except (sqlite3.Error, ValueError) as error:
                raise InputError(f"The counterexample cannot be built: {error}.") from error
        yield Database(path)


def _within_its_file(action: int, *_: str | None) -> int:
    refused = action in (sqlite3.SQLITE_ATTACH, sqlite3.SQLITE_PRAGMA)
    return sqlite3.SQLITE_DENY if refused else sqlite3.SQLITE_OK
