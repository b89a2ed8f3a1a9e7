"""A query's shape: its keywords, functions and operators, without its names and values."""

from sqlsight.sql.lexer import join_split_operators, tokenize

_KEYWORDS = frozenset(
    """and between case desc distinct except exists from full glob group having in intersect is join left like
    limit not null offset or order over partition right select union where with""".split()  # noqa: SIM905
)
# How a query is punctuated or aliased is its writer's habit, not its shape.
_IGNORED = frozenset([".", "(", ")", ";", "as", "by", "on", "using"])
_SPELLINGS = {"<>": "!=", "==": "=", "group": "group by", "order": "order by"}


def shape(sql: str) -> list[str]:
    tokens = tokenize(join_split_operators(sql))
    words = ["", *(token.text.lower() for token in tokens), ""]
    kept = []
    for at, token in enumerate(tokens):
        before, word, after = words[at : at + 3]
        is_call = token.kind == "word" and after == "("
        if (before, word) == ("(", "select"):
            kept.append("subquery")
        elif word not in _IGNORED and (token.kind == "symbol" or word in _KEYWORDS or is_call):
            kept.append(_SPELLINGS.get(word, word))
    return kept


def shape_words(sql: str) -> list[str]:
    """Those that can be read alone."""
    return [word for word in shape(sql) if word[0].isalpha() and word not in ("select", "from", "desc")]
