"""A gold or a prediction, checked and translated once for every rule set."""

from typing import NamedTuple

from sqlsight.execution.runner import QueryError
from sqlsight.sql.extraction import Extract, extract_sql
from sqlsight.sql.limits import past_limits

_NOTHING = Extract("", 0, trimmed=False)


class Statement(NamedTuple):
    text: str
    """As given, or its translation from another dialect."""
    query: str
    """The same without a Markdown fence or prose."""
    source: Extract
    """The query within the untranslated text."""
    problem: QueryError | None = None
    """Why it is not worth running."""


def read_statement(text: str, dialect: str | None) -> Statement:
    if reason := past_limits(text):
        return Statement("", "", _NOTHING, QueryError("too_large", reason))
    source = extract_sql(text)
    if not source.sql.strip():
        return Statement("", "", source, QueryError("error", "the query is empty"))
    if dialect in (None, "sqlite"):
        return Statement(text, source.sql, source)

    from sqlsight.sql.parsing import UntranslatableError, translate

    try:
        translation = translate(source.sql, dialect)
    except UntranslatableError as error:
        return Statement("", "", source, QueryError("error", str(error)))
    return Statement(translation, translation, source)
