"""Text-to-SQL: the schema with sample values, earlier turns, evidence and the question."""

import re
from itertools import islice

from sqlsight.literals import parse_literal
from sqlsight.models.prompts.base import Prompt, Reading
from sqlsight.sql.extraction import extract_sql, is_statement, starts_like_query

_TEMPLATE = """\
An SQLite database has these tables:

{schema}

Write one SQLite query that answers the question below, selecting only what it asks for.
Reply with the query and nothing else.

{context}Question: {question}
SQL:"""

_MOST_TRIES = 8
# After a colon, a sentence's line, a fence's language or a backtick.
_QUERY_START = re.compile(r"(?:\A|:\**|[.!]\n|\Asql\n|(?=`))\s*+(`?)(?=\(*+(?:select|with)\b)", re.IGNORECASE)
_PROSE_START = re.compile(
    r"\n\s*+(?=[#*]*+ ?(?:Explanation|Note|Question|Answer|This|That|The|It|Here|Let|I|We)\b[ :*'\n])"
)
_LEAD_IN = re.compile(r"[^\n:'\"]*:")


def read_query(reply: str) -> Reading:
    """Only the query is kept, because the leaderboards' rules take nothing out of a reply."""
    text = reply.strip()
    if "```" not in text:
        text = _without_prose(_without_lead_in(_out_of_json(text)))
    sql = extract_sql(text).sql.strip()
    return Reading(extract_sql(_out_of_json(sql)).sql.strip() if sql.startswith("{") else sql)


def _out_of_json(text: str) -> str:
    """The one query among an object's values."""
    fields = parse_literal(text) if text.startswith("{") else None
    texts = [it for it in fields.values() if isinstance(it, str)] if isinstance(fields, dict) else []
    queries = [it for it in texts if starts_like_query(it) and is_statement(it)]
    return queries[0] if len(queries) == 1 else text


def _without_lead_in(text: str) -> str:
    if starts_like_query(text) and (not _LEAD_IN.match(text) or is_statement(_without_prose(text))):
        return text
    for start in islice(_QUERY_START.finditer(text), _MOST_TRIES):
        rest = text[start.end() :]
        # A backtick may also quote a name within the query, so the last one on its line closes it.
        if start[1] and (closed := re.match(r"(.*)`[^`\n]*(?:\n|\Z)", rest) or re.match(r"(?s)(.*)`", rest)):
            rest = closed[1]
        if start.end() and starts_like_query(rest) and rest.strip().lower() != "select":
            return rest
    return text


def _without_prose(text: str) -> str:
    """Only a whole query is parted from the sentences after it, so a broken one is never mended."""
    ends = [match.start() for match in islice(_PROSE_START.finditer(text), _MOST_TRIES)]
    if not ends or is_statement(text):
        return text
    return next((text[:end] for end in ends if is_statement(text[:end])), text)


SQL = Prompt("sql", "Writes SQL from the schema and sample values", "sql", _TEMPLATE, read_query)
