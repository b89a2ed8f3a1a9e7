"""The shapes of sqlglot's trees, walked the way a person reads the query."""

from collections.abc import Iterator

from sqlglot import exp


def clause_items(node: exp.Expr, clause: str) -> list[exp.Expr]:
    return node.args[clause].expressions if node.args.get(clause) else []


def branches(tree: exp.Expr) -> Iterator[tuple[exp.Expr, exp.Expr]]:
    """Each SELECT, after the set operation that brings it in."""
    if isinstance(tree, exp.SetOperation):
        yield from branches(tree.this)
        yield tree, tree.expression
    else:
        yield tree, tree


def joined_tables(select: exp.Expr) -> Iterator[tuple[exp.Join | None, exp.Expr]]:
    def walk(join: exp.Join | None, table: exp.Expr) -> Iterator[tuple[exp.Join | None, exp.Expr]]:
        if isinstance(table, exp.Subquery) and isinstance(table.this, exp.Table):
            yield from walk(join, table.this)
        else:
            yield join, table
        for inner in table.args.get("joins") or ():
            yield from walk(inner, inner.this)

    if first := select.args.get("from_"):
        yield from walk(None, first.this)
    for join in select.args.get("joins") or ():
        yield from walk(join, join.this)


def flatten(condition: exp.Expr | None) -> tuple[list[exp.Expr], list[str]]:
    """The tests in a tree of ANDs and ORs, and those connectors."""
    tests, connectors, pending = [], [], [condition] if condition else []
    while pending:
        node = pending.pop()
        if isinstance(node, exp.Paren | exp.Where | exp.Having):
            pending.append(node.this)
        elif isinstance(node, exp.Connector):
            connectors.append(node.key)
            pending += (node.expression, node.this)
        else:
            tests.append(node)
    return tests, connectors


def function_name(node: exp.Expr) -> str:
    """With whatever else tells two calls apart, such as the type of a cast."""
    if isinstance(node, exp.Anonymous):
        return node.name.lower()
    name = node.sql_name().lower() if isinstance(node, exp.Func) else node.key
    if isinstance(node, exp.Func | exp.Binary):
        return name
    details = (
        getattr(it, "name", it) for it in node.args.values() if it and not isinstance(it, exp.Expr | list)
    )
    return " ".join([name, *map(str, details)]).lower()


def number_text(node: exp.Expr) -> str:
    return f"-{number_text(node.this)}" if isinstance(node, exp.Neg) else node.name


def without_negations(test: exp.Expr) -> tuple[bool, exp.Expr]:
    negated = False
    while isinstance(test, exp.Not | exp.Paren | exp.Escape):
        negated ^= isinstance(test, exp.Not)
        test = test.this
    return negated ^ bool(test.args.get("negate")), test
