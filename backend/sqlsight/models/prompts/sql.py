"""Text-to-SQL: the schema with sample values, earlier turns, evidence and the question."""

import re

from sqlsight.models.prompts.base import Prompt, Reading
from sqlsight.sql.extraction import extract_sql

_TEMPLATE = """\
An SQLite database has these tables:

{schema}

Write one SQLite query that answers the question below, selecting only what it asks for.
Reply with the query and nothing else.

{context}Question: {question}
SQL:"""

_LEAD_IN = re.compile(r"[^\n]*?:\s*(?=`?(?:select|with)\b)", re.IGNORECASE)
_QUERY = re.compile(r"[\s(]*(?:select|with)\b", re.IGNORECASE)


def read_query(reply: str) -> Reading:
    """Only the query is kept, because the leaderboards' rules take nothing out of a reply."""
    text = reply.strip()
    if "```" not in text:
        if not _QUERY.match(text) and (lead_in := _LEAD_IN.match(text)):
            text = text[lead_in.end() :]
        if text.startswith("`") and text.endswith("`"):
            text = text[1:-1]
    return Reading(extract_sql(text).sql.strip())


SQL = Prompt("sql", "Writes SQL from the schema and sample values", "sql", _TEMPLATE, read_query)
