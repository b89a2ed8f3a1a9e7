"""From sqlglot's tree of any valid query to one whose names are resolved against the schema."""

from typing import NamedTuple

from sqlglot import exp

from sqlsight.sql.catalog import Catalog
from sqlsight.sql.columns import Outputs, column_term, links_two_tables, named_outputs, string_term
from sqlsight.sql.parsing import parse_query
from sqlsight.sql.resolved import MIRRORED, Filter, Select, SortKey, Term
from sqlsight.sql.scope import Scope, Source
from sqlsight.sql.trees import (
    branches,
    clause_items,
    flatten,
    function_name,
    joined_tables,
    number_text,
    without_negations,
)

_AGGREGATES = (exp.Count, exp.Sum, exp.Avg, exp.Min, exp.Max, exp.GroupConcat)
# In a comparison, what is being filtered goes on the left and what it is held against on the right.
_RIGHTNESS = {"value": 2, "query": 1}


class _Query(NamedTuple):
    select: Select
    outputs: Outputs
    """With their names and with stars spelled out, for the query around this one."""


def resolve(sql: str, catalog: Catalog) -> Select | None:
    """None where the text is not a query that can be parsed. Raises RecursionError if it is too deep."""
    tree = parse_query(sql)
    return None if tree is None else _Resolver(sql, catalog).query(tree, Scope()).select


class _Resolver:
    def __init__(self, sql: str, catalog: Catalog) -> None:
        self._sql, self._catalog = sql, catalog

    def query(self, tree: exp.Expr, outer: Scope) -> _Query:
        scope = Scope(outer)
        for table in tree.ctes if isinstance(tree, exp.Query) else ():
            scope.common_tables[table.alias.lower()] = Source(Term("function", "recursion"), {})
            scope.common_tables[table.alias.lower()] = self._derived_table(table, scope)
        if isinstance(tree, exp.Subquery):
            return self.query(tree.this, scope)
        operations, selects = zip(*branches(tree), strict=True)
        queries = [self._select(it, tree if it is selects[-1] else it, scope) for it in selects]
        for earlier, later, operation in zip(queries, queries[1:], operations[1:], strict=False):
            earlier.select.set_operator = operation.key + ("" if operation.args.get("distinct") else " all")
            earlier.select.next_branch = later.select
        return queries[0]

    def _select(self, select: exp.Expr, ending: exp.Expr, outer: Scope) -> _Query:
        if isinstance(select, exp.Subquery):
            return self.query(select, outer)
        scope = Scope(outer)
        joins, joined_in_where = self._from(select, scope)
        terms = [self._term(output, scope) for output in select.expressions]
        outputs = [
            named
            for output, term in zip(select.expressions, terms, strict=True)
            for named in named_outputs(output, term, scope)
        ]
        scope.output_aliases = dict(outputs)

        where, having = select.args.get("where"), select.args.get("having")
        tests, connectors = flatten(where)
        if joined_in_where and "or" not in connectors:
            links = [test for test in tests if links_two_tables(test, scope)]
            joins += (self._test(link, scope) for link in links)
            tests = [test for test in tests if not any(test is link for link in links)]
        bounds = (ending.args[name].expression for name in ("limit", "offset") if ending.args.get(name))
        sources = tuple(source.term for _, source in scope.sources)
        sides = [join.side if join else "" for join, _ in joined_tables(select)]
        resolved = Select(
            outputs=tuple(terms),
            distinct=bool(select.args.get("distinct")),
            sources=sources,
            joins=tuple(joins),
            outer_joins=sum(map(bool, sides)),
            optional=_optional(sources, sides),
            where=self._filter(where, tests, connectors, scope),
            group=tuple(self._key(key, scope, outputs) for key in clause_items(select, "group")),
            having=self._filter(having, *flatten(having), scope),
            order=tuple(self._sort_key(key, scope, outputs) for key in clause_items(ending, "order")),
            bounds=tuple(self._term(bound, scope) for bound in bounds if bound),
        )
        return _Query(resolved, outputs)

    def _from(self, select: exp.Expr, scope: Scope) -> tuple[list[Term], bool]:
        """Fills the scope. Also tells whether a table has no condition, and so may be joined in WHERE."""
        joins: list[Term] = []
        on: list[exp.Expr] = []
        joined_in_where = False
        for join, table in joined_tables(select):
            source = self._source(table, scope)
            if join is not None:
                shared = [name.name.lower() for name in join.args.get("using") or ()]
                tests = [
                    Term("test", "eq", (left, source.columns[name]))
                    for name in (source.columns if join.method == "NATURAL" else shared)
                    if name in source.columns and (left := scope.column("", name))
                ]
                written = [
                    test for test in flatten(join.args.get("on"))[0] if not isinstance(test, exp.Boolean)
                ]
                joins, on = joins + tests, on + written
                joined_in_where |= not (tests or written)
            scope.sources.append((table.alias_or_name.lower(), source))
        return joins + [self._test(test, scope) for test in on], joined_in_where

    def _source(self, table: exp.Expr, scope: Scope) -> Source:
        if isinstance(table, exp.Subquery):
            return self._derived_table(table, scope)
        if not isinstance(table.this, exp.Identifier):
            return Source(self._term(table.this or table, scope), {})
        name = table.name.lower()
        return scope.common_table(name) or Source(
            Term("table", name),
            {it: Term("column", f"{name}.{it}") for it in self._catalog.tables.get(name, ())},
        )

    def _derived_table(self, table: exp.Expr, scope: Scope) -> Source:
        select, outputs = self.query(table.this, scope)
        names = [name.lower() for name in table.alias_column_names] or [name for name, _ in outputs]
        return Source(Term("query", query=select), dict(zip(names, (it for _, it in outputs), strict=False)))

    def _filter(
        self, clause: exp.Expr | None, tests: list[exp.Expr], connectors: list[str], scope: Scope
    ) -> Filter:
        terms = {id(test): self._test(test, scope) for test in tests}
        tree = _grouped(clause.this, terms) if clause and "or" in connectors else None
        return Filter(tuple(terms.values()), tuple(connectors[: max(len(tests) - 1, 0)]), tree)

    def _test(self, node: exp.Expr, scope: Scope) -> Term:
        negated, test = without_negations(node)
        if not isinstance(test, exp.Predicate):
            return Term("test", "true", (self._term(test, scope),), negated, node=node)
        name, sides = test.key, self._arguments(test, scope)
        if name in MIRRORED and _RIGHTNESS.get(sides[0].kind, 0) > _RIGHTNESS.get(sides[-1].kind, 0):
            name, sides = MIRRORED[name], sides[::-1]
        return Term("test", name, sides, negated, node=node)

    def _sort_key(self, key: exp.Expr, scope: Scope, outputs: Outputs) -> SortKey:
        # Unlike elsewhere, an output's alias hides a column of the same name here.
        is_bare = isinstance(key.this, exp.Column) and not key.this.table
        alias = scope.output_aliases.get(key.this.name.lower()) if is_bare else None
        return SortKey(alias or self._key(key.this, scope, outputs), key.args.get("desc"))

    def _key(self, key: exp.Expr, scope: Scope, outputs: Outputs) -> Term:
        if key.is_int and 1 <= (position := int(key.to_py())) <= len(outputs):
            return outputs[position - 1][1]
        return self._term(key, scope)

    def _term(self, node: exp.Expr, scope: Scope) -> Term:
        if isinstance(node, exp.Column):
            return column_term(node, scope, self._sql)
        if isinstance(node, exp.Star):
            return Term("star", "*")
        if node.is_string:
            return string_term(node.name)
        if node.is_number:
            return Term("value", number_text(node))
        # sqlglot wraps the argument of a date function in a conversion that nobody wrote.
        if isinstance(node, exp.Alias | exp.Paren | exp.TsOrDsToTimestamp):
            return self._term(node.this, scope)
        if isinstance(node, exp.Query):
            return Term("query", query=self.query(node, scope).select, node=node)
        if isinstance(node, exp.Predicate | exp.Not | exp.Escape):
            return self._test(node, scope)
        if isinstance(node, _AGGREGATES):
            distinct = isinstance(node.this, exp.Distinct)
            arguments = self._arguments(node.this if distinct else node, scope) or (Term("star", "*"),)
            return Term("aggregate", function_name(node), arguments, distinct=distinct, node=node)
        is_call = isinstance(node, exp.Func) and not isinstance(node, exp.Binary)
        arguments = self._arguments(node, scope)
        return Term("function" if is_call else "operator", function_name(node), arguments, node=node)

    def _arguments(self, node: exp.Expr, scope: Scope) -> tuple[Term, ...]:
        return tuple([self._term(child, scope) for child in node.iter_expressions()])


def _optional(sources: tuple[Term, ...], sides: list[str]) -> tuple[Term, ...]:
    last_right = max((at for at, side in enumerate(sides) if side in ("RIGHT", "FULL")), default=0)
    return tuple(it for at, it in enumerate(sources) if at < last_right or sides[at] in ("LEFT", "FULL"))


def _grouped(node: exp.Expr, tests: dict[int, Term]) -> Term:
    if isinstance(node, exp.Paren):
        return _grouped(node.this, tests)
    if not isinstance(node, exp.Connector):
        return tests[id(node)]
    parts = tuple(_grouped(part, tests) for part in node.flatten(unnest=False))
    return Term("operator", node.key, parts, node=node)
