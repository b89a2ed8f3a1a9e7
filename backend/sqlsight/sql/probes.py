"""Versions of a query that fail on any database where SQL allows the query more than one result.

Each part that could leave a choice gets a probe: the whole query, with that part made to check its
guards first. Being checked in its place, a correlated subquery is checked for every row that runs it.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence

import sqlglot
from sqlglot import exp

from sqlsight.sql.guards import as_sql, cut_guards, select_guards
from sqlsight.sql.parsing import parse_query

INSIST = "sqlsight_insist"
"""A function that fails unless its argument is true."""

_WIDEST = 100
_MOST_PARTS = 60


def write_probes(
    sql: str, views: Sequence[str], columns: Collection[str], is_valid: Callable[[str], bool]
) -> list[str] | None:
    """None where the query is beyond this analysis. `views` are the definitions of those that it uses."""
    try:
        tree = _with_views(sql, views)
        parts = _parts(tree)
        aliases = Counter(it.alias.lower() for it in tree.find_all(exp.Alias))
        renamed = (it.name.lower() for alias in tree.find_all(exp.TableAlias) for it in alias.columns)
        names = {*columns, *renamed, *(name for name, uses in aliases.items() if uses > 1)}
        probes = []
        for at, part in enumerate(parts[:_MOST_PARTS]):
            versions = (_probe(tree, at, guards) for guards in _guard_sets(part, names) if guards)
            first = next(versions, None)
            if first is not None:
                probes.append(first if is_valid(first) else next(filter(is_valid, versions)))
    except Exception:  # sqlglot's trees come in shapes without number, and so do its errors.
        return None
    return probes if len(parts) <= _MOST_PARTS else None


def _with_views(sql: str, views: Sequence[str]) -> exp.Query:
    """Views leave choices too, so they become common table expressions."""
    tree = parse_query(sql)
    if tree is None or (views and any(it.db for it in tree.find_all(exp.Table))):
        raise ValueError(sql)
    if views:
        tree = exp.select("*").from_(tree.subquery())
    for definition in views:
        view = sqlglot.parse_one(definition, read="sqlite")
        table = view.this.find(exp.Table)
        alias = exp.TableAlias(this=table.this, columns=view.this.expressions)
        tree = tree.with_(alias, view.expression, copy=False)
    return tree


def _parts(tree: exp.Expr) -> list[exp.Query]:
    return [it for it in tree.walk() if isinstance(it, exp.Select | exp.SetOperation)]


def _guard_sets(part: exp.Query, columns: Collection[str]) -> Iterator[list[str]]:
    """One for each width that the part may have, since only SQLite can count what a star stands for."""
    guards = list(select_guards(part, columns)) if isinstance(part, exp.Select) else []
    scalar = _is_scalar(part)
    if not (scalar or part.args.get("limit")):
        yield guards
        return
    least = len(part.selects)
    for width in range(least, _WIDEST if any(it.is_star for it in part.selects) else least + 1):
        yield [*guards, *cut_guards(part, width, scalar=scalar)]


def _is_scalar(part: exp.Query) -> bool:
    """Whether only its first row is used."""
    brackets = part.parent
    if not isinstance(brackets, exp.Subquery):
        return False
    if isinstance(brackets.parent, exp.In) and brackets.arg_key == "query":
        return False
    while isinstance(brackets.parent, exp.Subquery):
        brackets = brackets.parent
    return not (isinstance(brackets.parent, exp.From | exp.Join) and brackets.arg_key == "this")


def _probe(tree: exp.Query, at: int, guards: list[str]) -> str:
    copy = tree.copy()
    part = _parts(copy)[at]
    # With its own LIMIT, a subquery keeps its order.
    rows = as_sql(part) + (" LIMIT 1" if _is_scalar(part) and not part.args.get("limit") else "")
    checked = (
        f"SELECT sqlsight_part.* FROM (SELECT 1 WHERE {INSIST}({' AND '.join(guards)}) LIMIT 1) "
        f"CROSS JOIN ({rows}) AS sqlsight_part"
    )
    if part is copy:
        return checked
    part.replace(exp.Var(this=checked))
    return as_sql(copy)
