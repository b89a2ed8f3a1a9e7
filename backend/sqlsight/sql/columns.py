"""What the columns in sqlglot's tree stand for within a scope."""

from sqlglot import exp

from sqlsight.sql.quoting import literal
from sqlsight.sql.resolved import Term
from sqlsight.sql.scope import Scope

Outputs = list[tuple[str, Term]]


def column_term(column: exp.Column, scope: Scope, sql: str) -> Term:
    qualifier, name = column.table.lower(), column.name.lower()
    if not column.is_star and (term := scope.column(qualifier, name)):
        return term
    source = scope.source(qualifier)
    table = source.term.name if source else ""
    if column.is_star:
        return Term("star", f"{table}.*" if len(scope.sources) > 1 else "*")
    if qualifier and not source:
        # No table goes by that name. The node keeps it, to say so.
        return Term("column", f".{name}", node=column)
    # SQLite reads a name that is no column as a string, but only in double quotes.
    if not qualifier and column.this.args.get("quoted") and sql[column.this.meta["start"]] == '"':
        return string_term(column.name)
    return Term("column", f"{table}.{name}")


def string_term(text: str) -> Term:
    return Term("value", literal(text))


def named_outputs(output: exp.Expr, term: Term, scope: Scope) -> Outputs:
    if term.kind != "star":
        return [(output.alias_or_name.lower(), term)]
    qualifier = output.text("table").lower()
    return [
        it for alias, source in scope.sources if qualifier in ("", alias) for it in source.columns.items()
    ]


def links_two_tables(test: exp.Expr, scope: Scope) -> bool:
    sides = (test.this, test.expression)
    if not isinstance(test, exp.EQ) or not all(isinstance(side, exp.Column) for side in sides):
        return False
    owners = [
        side.table.lower()
        or next((alias for alias, it in scope.sources if side.name.lower() in it.columns), "")
        for side in sides
    ]
    return all(owners) and owners[0] != owners[1]
