"""Variations on a gold query: mutants, one edit away, and rewrites that mean the same."""

from collections.abc import Iterator
from random import Random

from sqlglot import exp

from sqlsight.sql.catalog import Catalog
from sqlsight.sql.parsing import parse_query

_COMPARISONS = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE)
_AGGREGATES = (exp.Count, exp.Sum, exp.Avg, exp.Min, exp.Max)
_SET_OPERATIONS = (exp.Union, exp.Intersect, exp.Except)
_OPPOSITES = {exp.EQ: exp.NEQ, exp.GT: exp.LTE, exp.GTE: exp.LT}
_OPPOSITES |= {opposite: it for it, opposite in _OPPOSITES.items()}


def mutants(gold: str, catalog: Catalog, random: Random) -> Iterator[tuple[str, str]]:
    """One for each place and kind of edit, with that kind. None is left out for being hard or equivalent."""
    tree = parse_query(gold)
    for at, node in enumerate(tree.walk() if tree else ()):
        for kind, replacement in _edits(node, catalog, random):
            copy = tree.copy()
            place = list(copy.walk())[at]
            place.replace(replacement)
            yield kind, (replacement if place is copy else copy).sql("sqlite")


def _edits(node: exp.Expr, catalog: Catalog, random: Random) -> Iterator[tuple[str, exp.Expr | None]]:
    def another(kinds: tuple[type[exp.Expr], ...]) -> exp.Expr:
        return random.choice([it for it in kinds if it is not type(node)])(**node.copy().args)

    for kinds in (_COMPARISONS, _SET_OPERATIONS, (exp.And, exp.Or)):
        if type(node) in kinds:
            yield "operator", another(kinds)
    if isinstance(node, exp.In | exp.Like | exp.Between):
        yield "operator", exp.Not(this=exp.Paren(this=node.copy()))
    if isinstance(node, exp.Ordered):
        descending = not node.args.get("desc")
        yield "operator", exp.Ordered(this=node.this.copy(), desc=descending, nulls_first=not descending)
    if type(node) in _AGGREGATES and not node.this.is_star:
        yield "aggregate", another(_AGGREGATES)
    if isinstance(node, exp.Where | exp.Having) and not isinstance(node.this, exp.Connector):
        yield "dropped condition", None
    if isinstance(node, exp.Connector):
        yield from (("dropped condition", it.copy()) for it in (node.this, node.expression))
    is_column = isinstance(node, exp.Column) and node.name.lower() in catalog.names
    if isinstance(node, exp.Literal) and node.is_number:
        yield "literal", exp.Literal.number(node.to_py() + random.choice((-1, 1)))
    elif isinstance(node, exp.Literal) or (
        isinstance(node, exp.Column) and not is_column and node.this.args.get("quoted")
    ):
        yield "literal", exp.Literal.string(random.choice((node.name[1:], f"{node.name}s")))
    elif is_column and (others := _other_columns(node, catalog)):
        yield "column", exp.column(random.choice(others), node.table or None, quoted=True)


def _other_columns(column: exp.Column, catalog: Catalog) -> list[str]:
    select, name = column.find_ancestor(exp.Select), column.name.lower()
    for table in select.find_all(exp.Table) if select else ():
        names = catalog.tables.get(table.name.lower(), [])
        if name in names and column.table.lower() in ("", table.alias_or_name.lower()):
            return [it for it in names if it != name]
    return []


def rewrites(gold: str) -> Iterator[str]:
    """They change the plan, and the order in which rows are met."""
    for rewrite in (_reversed_tables, _negated_opposites, _swapped_branches, _other_means):
        if tree := parse_query(gold):
            before = tree.sql("sqlite")
            for node in reversed(list(tree.walk())):
                rewrite(node)
            if (after := tree.sql("sqlite")) != before:
                yield after


def _reversed_tables(node: exp.Expr) -> None:
    """Without indexes, and from the last row to the first."""
    if isinstance(node, exp.Table):
        rows = (
            f"SELECT * FROM {exp.Table(this=node.this.copy()).sql('sqlite')} ORDER BY _rowid_ DESC LIMIT -1"
        )
        node.replace(exp.Subquery(this=exp.Var(this=rows), alias=exp.to_identifier(node.alias_or_name, True)))


def _negated_opposites(node: exp.Expr) -> None:
    if type(node) in _OPPOSITES:
        opposite = _OPPOSITES[type(node)](this=node.this, expression=node.expression)
        node.replace(exp.Paren(this=exp.Not(this=exp.Paren(this=opposite))))


def _swapped_branches(node: exp.Expr) -> None:
    is_plain_pair = isinstance(node, exp.Union | exp.Intersect) and isinstance(node.this, exp.Select)
    if isinstance(node, exp.Connector) or (is_plain_pair and not node.args.get("order")):
        left, right = (
            exp.Paren(this=it) if isinstance(it, exp.Connector) else it for it in (node.this, node.expression)
        )
        node.set("this", right)
        node.set("expression", left)


def _other_means(node: exp.Expr) -> None:
    """An average worked out by hand, and ties broken the other way."""
    if isinstance(node, exp.Avg) and isinstance(node.this, exp.Column):
        column = node.this.sql("sqlite")
        node.replace(exp.Var(this=f"(total({column}) / count({column}))"))
    if isinstance(node, exp.Order) and isinstance(node.parent, exp.Select):
        node.append("expressions", exp.Var(this="1 DESC"))
