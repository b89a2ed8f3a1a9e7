"""Text-to-SQL: the schema with sample values, earlier turns, evidence and the question."""

import re
from itertools import islice

from sqlsight.models.prompts.base import Prompt, Reading
from sqlsight.sql.extraction import extract_sql, starts_like_query

_TEMPLATE = """\
An SQLite database has these tables:

{schema}

Write one SQLite query that answers the question below, selecting only what it asks for.
Reply with the query and nothing else.

{context}Question: {question}
SQL:"""

_MOST_COLONS = 8


def read_query(reply: str) -> Reading:
    """Only the query is kept, because the leaderboards' rules take nothing out of a reply."""
    text = reply.strip()
    if "```" not in text:
        text = _without_lead_in(text)
        if text.startswith("`") and text.endswith("`"):
            text = text[1:-1]
    return Reading(extract_sql(text).sql.strip())


def _without_lead_in(text: str) -> str:
    if starts_like_query(text):
        return text
    colons = islice(re.finditer(":", text.partition("\n")[0]), _MOST_COLONS)
    rests = (text[colon.end() :].lstrip() for colon in colons)
    return next((rest for rest in rests if starts_like_query(rest.removeprefix("`"))), text)


SQL = Prompt("sql", "Writes SQL from the schema and sample values", "sql", _TEMPLATE, read_query)
