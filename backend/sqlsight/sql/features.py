"""Which features of SQL a query uses, to slice questions by."""

import re
from collections.abc import Callable, Sequence

from sqlsight.sql.lexer import tokenize


def _has(pattern: str) -> Callable[[str], object]:
    return re.compile(f" (?:{pattern}) ").search


_FEATURES: dict[str, Callable[[str], object]] = {
    "JOIN": _has(r"join|from \w+(?: as)?(?: (?!where|order|group)\w+)? ,"),
    "several JOINs": lambda words: words.count(" join ") > 1,
    "outer JOIN": _has("(?:left|right|full)(?: outer)? join"),
    "aggregates": _has(r"(?:count|sum|avg|min|max|total|group_concat) \("),
    "GROUP BY": _has("group by"),
    "HAVING": _has("having"),
    "ORDER BY": _has("order by"),
    "LIMIT": _has("limit"),
    "DISTINCT": _has("(?<!is )(?<!not )distinct"),
    "subqueries": _has(r"\( (?:select|with)"),
    "set operations": _has("union|intersect|except"),
    "negation": _has("not|!=|<>|except"),
    "OR": _has("or"),
    "LIKE": _has("like|glob"),
    "text values": _has("'"),
    "NULL": _has("is(?: not)? null|(?:coalesce|ifnull) \\("),
    "CASE": _has(r"case|iif \("),
    "arithmetic": _has(r"(?!select |distinct )[\w)]+ [-+*/%] (?!from )[\w(]+"),
    "date functions": _has(r"(?:strftime|date|datetime|julianday) \("),
    "window functions": _has(r"\) over"),
}
SQL_FEATURES = tuple(_FEATURES)


def sql_features(sql: str) -> Sequence[str]:
    """From its tokens alone, so that it is quick and works on any dialect."""
    tokens = tokenize(sql)
    words = ["", *(token.text.lower() for token in tokens), ""]
    for at, token in enumerate(tokens, start=1):
        # Spider writes strings in double quotes.
        compared = (
            token.text[0] == '"' and words[at - 1] in ("=", "!=", "<>", "like") and words[at + 1] != "."
        )
        if token.kind in ("string", "quoted"):
            words[at] = "'" if token.kind == "string" or compared else "name"
    text = " ".join(words)
    return [name for name, occurs in _FEATURES.items() if occurs(text)]
