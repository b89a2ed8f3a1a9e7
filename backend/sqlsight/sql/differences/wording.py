"""Terms as a person would write them in a sentence."""

import re
from collections.abc import Iterable

from sqlsight.sql.catalog import Catalog
from sqlsight.sql.lexer import splice, tokenize
from sqlsight.sql.resolved import Term

_SYMBOLS = {
    **{"eq": "=", "neq": "!=", "gt": ">", "gte": ">=", "lt": "<", "lte": "<="},
    **{"add": "+", "sub": "-", "mul": "*", "div": "/", "mod": "%", "dpipe": "||", "neg": "-"},
    **{"regexplike": "REGEXP", "similarto": "SIMILAR TO"},
}
_CALL = re.compile(r"CASE|\w+(?=\()")
_MOST_LISTED = 3
_LONGEST_TERM = 90


def operation(term: Term) -> str:
    """The name of a function, or the symbol of an operator."""
    call = _CALL.match(_as_written(term)) if term.kind == "function" else None
    name = call[0].upper() if call else _SYMBOLS.get(term.name, term.name.upper())
    return {"IS": "IS NOT"}.get(name, f"NOT {name}") if term.negated else name


def show(term: Term, catalog: Catalog) -> str:
    if term.kind == "table":
        return catalog.spelling.get(term.name, term.name)
    if term.kind == "column":
        return catalog.spelling.get(term.name) or catalog.split(term.name)[1]
    if term.kind == "test" and len(term.args) == 2:
        return f" {operation(term)} ".join(show(arg, catalog) for arg in term.args)
    if term.kind == "test" and term.name in ("exists", "true"):
        inner = show(term.args[0], catalog)
        return "NOT " * term.negated + (f"EXISTS ({inner})" if term.name == "exists" else inner)
    text = _as_written(term)
    return text if len(text) <= _LONGEST_TERM else text[:_LONGEST_TERM] + "…"


def listing(names: Iterable[str]) -> str:
    unique = list(dict.fromkeys(names))
    if len(unique) < 2:
        return "".join(unique)
    if len(unique) > _MOST_LISTED + 1:
        unique[_MOST_LISTED:] = [f"{len(unique) - _MOST_LISTED} more"]
    return f"{', '.join(unique[:-1])} and {unique[-1]}"


def _as_written(term: Term) -> str:
    """Without table aliases, which mean nothing outside their query."""
    if term.node is None:
        return term.name
    sql = term.node.sql("sqlite")
    tokens = tokenize(sql)
    qualifiers = (
        it for at, token in enumerate(tokens) if token.text == "." for it in tokens[at - 1 : at + 1]
    )
    return splice(sql, ((token, "") for token in qualifiers))
