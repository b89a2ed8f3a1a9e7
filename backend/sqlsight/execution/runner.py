"""Runs queries that nobody has vetted: they can only read, and they end."""

import marshal
import resource
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple, Self

from sqlsight.execution.connection import connect
from sqlsight.records import Row, Status

MAX_RESULT_BYTES = 512_000_000
MAX_VALUE_BYTES = 100_000_000
MAX_ENGINE_BYTES = 1_000_000_000
MAX_SORT_FILE_BYTES = 4_000_000_000
_CELL_OVERHEAD = 40
_CACHE_BYTES = 100_000_000
_OPEN_CONNECTIONS = 100
_INTERRUPT_GRACE = 0.5
_ONLY_READING = "only one statement that reads is allowed"
_SIZE_ERRORS = ("SQLITE_TOOBIG", "SQLITE_FULL", "SQLITE_IOERR_WRITE")


class Table(NamedTuple):
    width: int
    rows: list[Row]
    size: int
    """Roughly its bytes in memory."""
    names: tuple[str, ...] = ()
    """Of its columns. A table that a model wrote has none."""


class QueryError(Exception):
    def __init__(self, status: Status, message: str) -> None:
        super().__init__(message)
        self.status = status


class _TooManyRowsError(QueryError):
    def __init__(self, max_rows: int) -> None:
        super().__init__("too_large", f"the result has more than {max_rows:,} rows")


def limit_this_process() -> None:
    """Caps SQLite's memory and sort files. Both are per process, so only workers call this."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute(f"PRAGMA hard_heap_limit = {MAX_ENGINE_BYTES}")
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    if soft == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_SORT_FILE_BYTES, hard))


def has_stuck_query() -> bool:
    """Whether a query that could not be interrupted still runs. Only the end of this process stops it."""
    return any(isinstance(thread, _QueryThread) and thread.abandoned for thread in threading.enumerate())


class QueryRunner:
    """Remembers recent outcomes, since runs and rule sets repeat each other's queries."""

    def __init__(self, timeout: float) -> None:
        self.timeout = timeout
        self._thread = _QueryThread()
        self._outcomes: dict[tuple[Path, str], Table | QueryError] = {}
        self._cached_bytes = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._thread.requests.put(None)

    def run(self, path: Path, sql: str, max_rows: int | None = None) -> Table:
        outcome = self._outcomes.get((path, sql)) or self._ask(path, sql, max_rows)
        if isinstance(outcome, QueryError):
            raise outcome.with_traceback(None)
        if max_rows is not None and len(outcome.rows) > max_rows:
            raise _TooManyRowsError(max_rows)
        return outcome

    def _ask(self, path: Path, sql: str, max_rows: int | None) -> Table | QueryError:
        self._thread.requests.put((path, sql, max_rows))
        try:
            outcome = self._thread.replies.get(timeout=self.timeout)
        except Empty:
            outcome = QueryError("timeout", f"stopped after {self.timeout:g} s")
            if not self._thread.interrupt():
                # One call of a function such as instr() can take hours, and SQLite cannot stop within it.
                # The thread is left to end with its worker process.
                self._thread.abandoned = True
                self._thread.requests.put(None)
                self._thread = _QueryThread()
        self._cached_bytes += outcome.size if isinstance(outcome, Table) else 0
        if self._cached_bytes > _CACHE_BYTES:
            self._outcomes = {key: it for key, it in self._outcomes.items() if isinstance(it, QueryError)}
            self._cached_bytes = 0
        elif not isinstance(outcome, _TooManyRowsError):
            self._outcomes[path, sql] = outcome
        return outcome


class _QueryThread(threading.Thread):
    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.requests: SimpleQueue[tuple[Path, str, int | None] | None] = SimpleQueue()
        self.replies: SimpleQueue[Table | QueryError] = SimpleQueue()
        self.abandoned = False
        self._connections: dict[Path, sqlite3.Connection] = {}
        self._is_select: bool | None = None
        self.start()

    def run(self) -> None:
        while request := self.requests.get():
            try:
                self.replies.put(self._fetch(*request))
            except Exception as error:
                self.replies.put(_explained(error))
        for connection in self._connections.values():
            connection.close()

    def interrupt(self) -> bool:
        """Whether the running query stopped."""
        for connection in list(self._connections.values()):
            with suppress(sqlite3.ProgrammingError):
                connection.interrupt()
        try:
            self.replies.get(timeout=_INTERRUPT_GRACE)
        except Empty:
            return False
        return True

    def _fetch(self, path: Path, sql: str, max_rows: int | None) -> Table:
        connection = self._connections.get(path) or self._open(path)
        self._is_select = None
        with closing(connection.execute(sql)) as cursor:
            if cursor.description is None:
                raise QueryError("refused", _ONLY_READING)
            names = tuple(column[0] for column in cursor.description)
            width, rows, size = len(names), [], 0
            for row in cursor:
                rows.append(row)
                size += len(marshal.dumps(row)) + _CELL_OVERHEAD * (width + 1)
                if size > MAX_RESULT_BYTES:
                    raise QueryError("too_large", f"the result passes {MAX_RESULT_BYTES // 10**6} MB")
                if len(rows) - 1 == max_rows:
                    raise _TooManyRowsError(max_rows)
        return Table(width, rows, size, names)

    def _open(self, path: Path) -> sqlite3.Connection:
        if len(self._connections) >= _OPEN_CONNECTIONS:
            self._connections.popitem()[1].close()
        connection = self._connections[path] = connect(path)
        connection.execute("PRAGMA query_only = ON")
        connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)
        connection.set_authorizer(self._authorize)
        return connection

    def _authorize(self, action: int, *_: str | None) -> int:
        # The first action says what the statement is. Within a SELECT, virtual tables such as json_each and
        # FTS5 announce pragmas and writes that they only prepare; the read-only connection stops real ones.
        if self._is_select is None:
            self._is_select = action == sqlite3.SQLITE_SELECT
        return (
            sqlite3.SQLITE_OK if self._is_select and action != sqlite3.SQLITE_ATTACH else sqlite3.SQLITE_DENY
        )


def _explained(error: Exception) -> QueryError:
    if isinstance(error, QueryError):
        return error.with_traceback(None)
    code, message = getattr(error, "sqlite_errorname", ""), str(error)
    if code in ("SQLITE_AUTH", "SQLITE_READONLY") or any(
        words in message for words in ("one statement at a time", "not authorized", "may not be modified")
    ):
        return QueryError("refused", _ONLY_READING)
    if isinstance(error, MemoryError):
        return QueryError(
            "too_large", f"the query needs more than {MAX_ENGINE_BYTES // 10**6:,} MB of memory"
        )
    return QueryError("too_large" if code in _SIZE_ERRORS else "error", message)
