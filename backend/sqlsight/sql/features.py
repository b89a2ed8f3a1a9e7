"""Which features of SQL a query uses, to slice questions by."""

import re
from collections.abc import Callable, Sequence

from sqlsight.sql.lexer import tokenize

_CLAUSES = frozenset({"select", "from", "where", "group", "having", "window", "order", "limit", "values"})
_COMPARISONS = frozenset({"=", "==", "!=", "<>", "<", "<=", ">", ">=", "like", "glob", "between"})
# After one of these, a minus is a sign and a star is every column.
_BEFORE_OPERAND = (
    "select|distinct|all|where|having|on|by|limit|offset|between|and|or|not|is|case|when|then|else"
)


def _has(pattern: str) -> Callable[[str], object]:
    return re.compile(f" (?:{pattern}) ").search


_FEATURES: dict[str, Callable[[str], object]] = {
    "JOIN": _has("join"),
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
    "arithmetic": _has(rf"(?!(?:{_BEFORE_OPERAND}) )[\w)][\w.]* [-+*/%] (?:- )?(?!from )[\w(][\w.]*"),
    "date functions": _has(r"(?:strftime|date|datetime|julianday) \("),
    "window functions": _has(r"\) over"),
}
SQL_FEATURES = tuple(_FEATURES)


def sql_features(sql: str) -> Sequence[str]:
    """From its tokens alone, so that it is quick and works on any dialect."""
    text = " ".join(_words(sql))
    return [name for name, occurs in _FEATURES.items() if occurs(text)]


def _words(sql: str) -> list[str]:
    """With a quote for each string, "name" for each quoted name, and "join" for each comma in FROM."""
    tokens = tokenize(sql)
    words = ["", *(token.text.lower() for token in tokens), ""]
    within = [""]  # For each open bracket, the clause reached in it, or "in" for a list of values.
    for at, token in enumerate(tokens, start=1):
        before, word = words[at - 1], words[at]
        if token.kind in ("string", "quoted"):
            # Spider writes strings in double quotes.
            compared = word[0] == '"' and (before in _COMPARISONS or within[-1] == "in")
            words[at] = "'" if token.kind == "string" or (compared and words[at + 1] != ".") else "name"
        elif word in _CLAUSES and before != "distinct":
            within[-1] = word
        elif word == "(":
            within.append("in" if before == "in" else "")
        elif word == ")" and len(within) > 1:
            within.pop()
        elif word == "," and within[-1] == "from":
            words[at] = "join"
    return words
