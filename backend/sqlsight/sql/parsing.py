"""sqlglot, tamed: a tree or a translation, and no exception or log line for bad SQL."""

import logging
import threading

import sqlglot
from sqlglot import exp
from sqlglot.dialects import DIALECT_MODULE_NAMES
from sqlglot.dialects.sqlite import SQLite
from sqlglot.errors import ErrorLevel, ParseError

logging.getLogger("sqlglot").setLevel(logging.ERROR)

DIALECTS = sorted(DIALECT_MODULE_NAMES)


class UntranslatableError(Exception):
    pass


class _Reader(threading.local):
    """Setting these up takes nearly as long as reading a query, so each thread keeps its own."""

    def __init__(self) -> None:
        self.tokenizer, self.parser = SQLite().tokenizer(), SQLite().parser()


_READER = _Reader()


def parse_query(sql: str) -> exp.Query | None:
    """The first statement, if it is a query."""
    try:
        tree = next(filter(None, _READER.parser.parse(_READER.tokenizer.tokenize(sql), sql)), None)
    except Exception:  # Beside its own errors, it raises built-in ones on SQL that is odd or deep enough.
        return None
    return tree if isinstance(tree, exp.Query) else None


def translate(sql: str, dialect: str) -> str:
    """What SQLite has no equivalent for is refused, since running an approximation would misjudge it."""
    try:
        return "; ".join(sqlglot.transpile(sql, dialect, "sqlite", unsupported_level=ErrorLevel.RAISE))
    except Exception as error:
        reason = error.errors[0]["description"] if isinstance(error, ParseError) and error.errors else error
        raise UntranslatableError(f"cannot be translated from {dialect}: {reason}") from error
