"""Which features of SQL a query uses, to slice questions by."""

import re
from collections.abc import Callable, Sequence

from sqlsight.sql.lexer import tokenize


def _has(pattern: str) -> Callable[[str], object]:
    return re.compile(f" (?:{pattern}) ").search


_FEATURES: dict[str, Callable[[str], object]] = {
    "join": _has(r"join|from \w+(?: as)?(?: (?!where|order|group)\w+)? ,"),
    "several joins": lambda words: words.count(" join ") > 1,
    "outer join": _has("(?:left|right|full)(?: outer)? join"),
    "aggregate": _has(r"(?:count|sum|avg|min|max|total|group_concat) \("),
    "group by": _has("group by"),
    "having": _has("having"),
    "order by": _has("order by"),
    "limit": _has("limit"),
    "distinct": _has("(?<!is )(?<!not )distinct"),
    "subquery": _has(r"\( (?:select|with)"),
    "set operation": _has("union|intersect|except"),
    "negation": _has("not|!=|<>|except"),
    "or": _has("or"),
    "like": _has("like|glob"),
    "text value": _has("'"),
    "null": _has("is(?: not)? null|(?:coalesce|ifnull) \\("),
    "case": _has(r"case|iif \("),
    "arithmetic": _has(r"(?!select |distinct )[\w)]+ [-+*/%] (?!from )[\w(]+"),
    "date function": _has(r"(?:strftime|date|datetime|julianday) \("),
    "window": _has(r"\) over"),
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
