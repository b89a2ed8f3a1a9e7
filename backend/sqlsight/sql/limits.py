"""The size of SQL that is worth parsing or running."""

from sqlsight.sql.lexer import tokenize

MAX_LENGTH = 100_000
MAX_DEPTH = 64


def past_limits(sql: str) -> str | None:
    """Why the text is refused, if it is."""
    if len(sql) > MAX_LENGTH:
        return f"the SQL has {len(sql):,} characters; the limit is {MAX_LENGTH:,}"
    if sql.count("(") > MAX_DEPTH:
        depth = 0
        for token in tokenize(sql):
            depth += (token.text == "(") - (token.text == ")")
            if depth > MAX_DEPTH:
                return f"the SQL nests brackets more than {MAX_DEPTH} deep"
    return None
