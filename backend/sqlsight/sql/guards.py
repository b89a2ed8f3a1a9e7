"""For one SELECT, conditions in SQL that hold only where the data leaves SQLite no choice in its result."""

from collections.abc import Collection, Iterator

from sqlglot import exp

from sqlsight.sql.trees import clause_items

BAG = "sqlsight_bag"
"""An aggregate function, whose value is the same for the same rows in any order."""

_SUMS = {"sum", "avg", "total"}
_BLIND_TO_ORDER = {"count", "min", "max", *_SUMS}
_BLIND_TO_TIES = {"rank", "dense_rank", "percent_rank", "cume_dist"}
_UNLISTED_AGGREGATES = {"total", "json_group_array", "json_group_object", "jsonb_group_array", "string_agg"}


def as_sql(node: exp.Expr) -> str:
    return node.sql("sqlite", comments=False)


def cut_guards(query: exp.Query, width: int, *, scalar: bool) -> Iterator[str]:
    """LIMIT and OFFSET cut no tie: both ways of breaking it keep the same rows."""
    limit, offset = (query.args.get(it) and as_sql(query.args[it].expression) for it in ("limit", "offset"))
    kept = "1" if scalar else limit
    cuts = [offset, f"({offset}) + max(({kept}), 0)"] if offset else [kept]
    rows = _without(query, "limit", "offset")
    # Even rows that look alike must not tie, or a query that keeps all of a tie would be refuted by it.
    if isinstance(rows, exp.Select) and not rows.args.get("distinct"):
        rows, width = rows.select(exp.Var(this="row_number() OVER ()")), width + 1
    elif not rows.args.get("distinct"):
        yield " = ".join(
            f"(SELECT count(*) FROM (SELECT {it} * FROM ({as_sql(rows)})))" for it in ("", "DISTINCT")
        )
    whole = as_sql(rows) + (", " if query.args.get("order") else " ORDER BY ")
    names = ", ".join(f"c{at}" for at in range(width))
    for cut in cuts:
        yield " IS ".join(
            f"(WITH sqlsight_rows({names}) AS "
            f"({whole}{', '.join(f'{at + 1} {direction}' for at in range(width))} LIMIT {cut}) "
            f"SELECT {BAG}({names}) FROM sqlsight_rows)"
            for direction in ("ASC", "DESC")
        )


def select_guards(select: exp.Select, columns: Collection[str]) -> Iterator[str]:
    """`columns` are the names that may stand for something other than one of its own aliases."""
    aliases = {it.alias.lower(): it.this for it in select.expressions if isinstance(it, exp.Alias)}
    keys = [
        it for it in (key.this for key in clause_items(select, "order")) if not _is_an_output(it, aliases)
    ]
    having = [select.args["having"].this] if select.args.get("having") else []
    roots = [*select.expressions, *keys, *having, *select.args.get("windows", ())]
    own = [it for root in roots for it in _own_nodes(root)]
    rows = _without(select, "order", "limit", "offset", "distinct")

    if any(map(_is_aggregate, own)) or select.args.get("group"):
        # An alias is checked where it is defined.
        defined = aliases.keys() - columns
        checks = [check for root in roots for check in _group_checks(root, defined)]
        # Groups that HAVING drops do not matter, unless the dropping is itself in doubt.
        is_doubtful = any(any(_group_checks(it, ())) for it in having)
        yield from (
            [_holds_in_all(_without(rows, "having") if is_doubtful else rows, checks)] if checks else ()
        )
    if checks := [check for it in own if isinstance(it, exp.Window) for check in _window_checks(it)]:
        yield _holds_in_all(rows, checks)
    if select.args.get("distinct") and keys:
        # Rows that DISTINCT merges must agree on their sort key.
        merged = _without(select, "order", "limit", "offset")
        pair = (merged, merged.select(*(it.copy() for it in keys)))
        yield " = ".join(f"(SELECT count(*) FROM ({as_sql(it)}))" for it in pair)


def _without(query: exp.Query, *clauses: str) -> exp.Query:
    copy = query.copy()
    for clause in clauses:
        copy.set(clause, None)
    return copy


def _holds_in_all(rows: exp.Query, checks: list[str]) -> str:
    verdict = exp.Var(this=f"({' AND '.join(dict.fromkeys(checks))}) AS sqlsight_holds")
    return f"NOT EXISTS (SELECT 1 FROM ({as_sql(rows.select(verdict))}) WHERE NOT sqlsight_holds)"


def _is_an_output(key: exp.Expr, aliases: Collection[str]) -> bool:
    return key.is_int or (isinstance(key, exp.Column) and not key.table and key.name.lower() in aliases)


def _name(call: exp.Expr) -> str:
    return as_sql(call).partition("(")[0].lower()


def _is_aggregate(node: exp.Expr) -> bool:
    if not isinstance(node, exp.AggFunc):
        if not (isinstance(node, exp.Func) and _name(node) in _UNLISTED_AGGREGATES):
            return False
    elif isinstance(node, exp.Min | exp.Max) and node.expressions:
        return False
    whole = node.parent if isinstance(node.parent, exp.Filter) else node
    return not (isinstance(whole.parent, exp.Window) and whole.arg_key == "this")


def _own_nodes(node: exp.Expr) -> Iterator[exp.Expr]:
    return node.walk(prune=lambda it: isinstance(it, exp.Query))


def _group_checks(node: exp.Expr, aliases: Collection[str]) -> Iterator[str]:
    yield from map(_one_value, _bare_parts(node, aliases))
    for call in filter(_is_aggregate, _own_nodes(node)):
        yield from _order_checks(call)


def _is_computed(node: exp.Expr, aliases: Collection[str]) -> bool:
    """Whether any of it comes from an aggregate, a window or one of the aliases."""
    return any(
        isinstance(it, exp.Window)
        or _is_aggregate(it)
        or (isinstance(it, exp.Column) and not it.table and it.name.lower() in aliases)
        for it in _own_nodes(node)
    )


def _bare_parts(node: exp.Expr, aliases: Collection[str]) -> Iterator[exp.Expr]:
    """The largest expressions that SQLite works out from just one of a group's rows."""
    if _is_aggregate(node) or (isinstance(node, exp.Filter) and _is_aggregate(node.this)):
        return
    # A branch of CASE, a window's function and LIKE before its ESCAPE cannot stand alone.
    is_fragment = node.arg_key == "ifs" or (
        node.arg_key == "this" and isinstance(node.parent, exp.Window | exp.Filter | exp.Escape)
    )
    is_whole = isinstance(node, exp.Condition | exp.Query | exp.Star) and not is_fragment
    if not is_whole or _is_computed(node, aliases):
        for child in node.iter_expressions():
            yield from _bare_parts(child, aliases)
    elif node.find(exp.Column) or (node.is_star and not isinstance(node.parent, exp.Count)):
        yield node


def _one_value(part: exp.Expr) -> str:
    if part.is_star and not isinstance(part, exp.Query):
        return "count(*) = 1"
    value = as_sql(part)
    if part.arg_key == "query":  # The list after IN
        value = f"(WITH sqlsight_rows(c) AS {value} SELECT {BAG}(c) FROM sqlsight_rows)"
    return f"count(DISTINCT quote({value})) = 1"


def _arguments(call: exp.Expr) -> list[exp.Expr]:
    given = (it.expressions if isinstance(it, exp.Distinct) else [it] for it in call.iter_expressions())
    return [it for group in given for it in group]


def _is_exact(term: exp.Expr) -> str:
    """Small binary fractions add up to the same in any order."""
    scaled = f"({as_sql(term)}) * 1024.0"
    return f"coalesce({scaled} = round({scaled}) AND abs({scaled}) < 1e13, 1)"


def _order_checks(call: exp.Expr) -> Iterator[str]:
    name = _name(call)
    for it in _arguments(call):
        if name in _SUMS:
            yield f"(count({as_sql(it)}) <= 2 OR min({_is_exact(it)}))"
        elif name not in _BLIND_TO_ORDER and it.find(exp.Column):
            yield f"count(DISTINCT quote({as_sql(it)})) <= 1"


def _window_checks(window: exp.Window) -> Iterator[str]:
    if window.arg_key == "windows":
        return
    call = window.this.this if isinstance(window.this, exp.Filter) else window.this
    name, frame = _name(call), window.args.get("spec")
    if name in _SUMS:
        yield from (f"min({_is_exact(it)}) OVER ()" for it in _arguments(call))
    by_rows = window.args.get("alias") or (frame and frame.text("kind").lower() == "rows")
    if name not in _BLIND_TO_TIES and (by_rows or name not in _BLIND_TO_ORDER):
        peers = window.copy()
        peers.set("this", exp.Count(this=exp.Star()))
        peers.set("spec", exp.WindowSpec(kind="RANGE", start="CURRENT ROW"))
        yield f"{as_sql(peers)} = 1"
