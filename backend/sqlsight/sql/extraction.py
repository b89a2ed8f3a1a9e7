"""Finding the query in what a model wrote."""

import re
import sqlite3
from contextlib import closing
from itertools import dropwhile
from typing import NamedTuple

from sqlsight.sql.lexer import tokenize

_FENCE = "```"
_FENCED = re.compile(
    r"""`{3,}+
        (?: [ \t]*+(?:\w*sql\w*+|postgres)\b                     # a language, even on the query's own line
          | (?!select\b|with\b)[\w+-]++(?=[ \t]*+\r?\n) )?
        (.*?) (?:`{3,}+|\Z)""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)


class Extract(NamedTuple):
    sql: str
    start: int
    """Its place in the original text."""
    trimmed: bool
    """Whether a fence or prose was removed."""


def extract_sql(text: str) -> Extract:
    """A second statement is kept, so that running the whole is refused."""
    start, end = _inside_fence(text) if _FENCE in text else (0, len(text))
    sql, trimmed = text[start:end], end - start < len(text)
    if ";" not in sql:
        return Extract(sql, start, trimmed)
    pieces = statement_spans(sql)
    if not pieces:
        return Extract("", start, trimmed)
    if len(pieces) > 1 and is_statement(sql[slice(*pieces[1])]):
        return Extract(sql, start, trimmed)
    return Extract(sql[slice(*pieces[0])], start + pieces[0][0], trimmed or len(pieces) > 1)


def statement_spans(sql: str) -> list[tuple[int, int]]:
    """What stands between semicolons, leaving out the stretches that hold nothing."""
    spans: list[tuple[int, int]] = []
    within = False
    for token in tokenize(sql):
        if token.text != ";":
            spans.append((spans.pop()[0] if within else token.start, token.end))
        within = token.text != ";"
    return spans


def _inside_fence(text: str) -> tuple[int, int]:
    if starts_like_query(text):
        # A prompt that ends with an opening fence is answered with the query and a closing one.
        end = next((token.start for token in tokenize(text) if token.text.startswith(_FENCE)), len(text))
        if is_statement(text[:end]):
            return 0, end
    blocks = [match.span(1) for match in _FENCED.finditer(text)]
    queries = [block for block in blocks if starts_like_query(text[slice(*block)])]
    # A model that reasons before it answers puts its final query last.
    return queries[-1] if queries else blocks[0]


def starts_like_query(text: str) -> bool:
    """Past comments and parentheses. Prose also starts with `With`, but goes on to define no table."""
    words = list(dropwhile(lambda word: word == "(", (token.text.lower() for token in tokenize(text))))
    return words[:1] == ["select"] or (words[:1] == ["with"] and not {"as", "("}.isdisjoint(words[2:4]))


def is_statement(text: str) -> bool:
    """SQLite's own parser tells SQL from prose, on an empty database where nothing is allowed."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.set_authorizer(lambda *_: sqlite3.SQLITE_DENY)
        try:
            connection.execute(text)
        except (sqlite3.Error, ValueError) as error:
            return not re.search("syntax error$|^unrecognized token", str(error))
    return True
