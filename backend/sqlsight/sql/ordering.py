"""The ORDER BY and LIMIT of a query's outermost level."""

from typing import NamedTuple

from sqlsight.sql.lexer import Token, tokenize


class Ordering(NamedTuple):
    sorted_query: str
    """The query up to the end of its last sort key."""
    limited: bool
    offset: str
    """As an SQL expression."""
    compound: bool


def outer_ordering(sql: str) -> Ordering | None:
    """None where the rows come in no promised order."""
    if "order" not in sql.lower():
        return None
    tokens = _outermost(tokenize(sql))
    words = [token.text.lower() for token in tokens]
    if "order" not in words:
        return None
    compound = not {"union", "intersect", "except"}.isdisjoint(words)
    if "limit" not in words:
        return Ordering(sql[: tokens[-1].end], limited=False, offset="0", compound=compound)
    limit = words.index("limit")
    offset = "0"
    if "offset" in words[limit:]:
        offset = sql[tokens[words.index("offset", limit)].end : tokens[-1].end]
    elif "," in words[limit:]:
        offset = sql[tokens[limit].end : tokens[words.index(",", limit)].start]
    return Ordering(sql[: tokens[limit - 1].end], limited=True, offset=offset, compound=compound)


def _outermost(tokens: list[Token]) -> list[Token]:
    kept, depth = [], 0
    for token in tokens:
        depth += (token.text == "(") - (token.text == ")")
        if depth == 0 and token.text != ";":
            kept.append(token)
    return kept
