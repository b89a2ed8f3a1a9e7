"""Any valid query, with its aliases and columns resolved against the schema and reduced to clauses."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from typing import NamedTuple

from sqlglot import exp

from sqlsight.sql.catalog import Catalog
from sqlsight.sql.clauses import Clauses, Condition, Conditions, Output
from sqlsight.sql.parsing import parse_query
from sqlsight.sql.scope import Scope, Source, Term
from sqlsight.sql.trees import branches, flatten, joined_tables, listed, without_negations

_VALUE = "?"
_LONGEST_TEXT = 200
_AGGREGATES = (exp.Count, exp.Sum, exp.Avg, exp.Min, exp.Max, exp.GroupConcat)
_COMMUTATIVE = (exp.Add, exp.Mul, exp.And, exp.Or, exp.EQ, exp.NEQ)
_MIRRORED = {"eq": "eq", "neq": "neq", "gt": "lt", "lt": "gt", "gte": "lte", "lte": "gte"}


class ResolvedQuery(NamedTuple):
    """The clauses, and what exact set match leaves out of them, at any depth."""

    clauses: Clauses
    joins: Counter[str]
    values: Counter[object]
    distincts: int


class _Query(NamedTuple):
    clauses: Clauses
    outputs: list[tuple[str, Term]]
    """With their names, for the query around this one."""


def resolve(sql: str, catalog: Catalog) -> ResolvedQuery | None:
    """None where the text is not a query that can be parsed."""
    tree = parse_query(sql)
    if tree is None:
        return None
    resolver = _Resolver(catalog)
    try:
        clauses = resolver.query(tree, Scope()).clauses
    except RecursionError:
        return None
    return ResolvedQuery(clauses, resolver.joins, resolver.values, resolver.distincts)


class _Resolver:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._outer_tables: set[str] | None = None
        self._inside = 0
        self.joins: Counter[str] = Counter()
        self.values: Counter[object] = Counter()
        self.distincts = 0

    def query(self, tree: exp.Expr, outer: Scope) -> _Query:
        scope = Scope(outer)
        for table in tree.ctes if isinstance(tree, exp.Query) else ():
            scope.common_tables[table.alias.lower()] = Source("itself", {})
            scope.common_tables[table.alias.lower()] = self._derived_table(table, scope)
        if isinstance(tree, exp.Subquery):
            return self.query(tree.this, scope)

        # As Spider has it, a set operation is a chain whose last branch owns ORDER BY and LIMIT.
        operations, selects = zip(*branches(tree), strict=True)
        queries = [self._select(it, tree if it is selects[-1] else it, scope) for it in selects]
        clauses = queries[-1].clauses
        for earlier, operation in zip(queries[-2::-1], operations[:0:-1], strict=True):
            self.distincts += operation.args.get("distinct") is False
            clauses = earlier.clauses._replace(set_operator=operation.key, next_branch=clauses)
        return _Query(clauses, queries[0].outputs)

    def _subquery(self, tree: exp.Expr, scope: Scope) -> _Query:
        with self._without_stand_ins():
            return self.query(tree, scope)

    @contextmanager
    def _without_stand_ins(self) -> Iterator[None]:
        self._inside += 1
        yield
        self._inside -= 1

    def _select(self, select: exp.Expr, ending: exp.Expr, outer: Scope) -> _Query:
        if isinstance(select, exp.Subquery):
            return self.query(select, outer)
        scope = Scope(outer)
        joined_in_where = self._from(select, scope)
        tables = tuple(source.identity for _, source in scope.sources)
        if self._outer_tables is None and not self._inside:
            self._outer_tables = set(tables)
        terms = [self._term(output, scope) for output in select.expressions]
        outputs = [
            named
            for output, term in zip(select.expressions, terms, strict=True)
            for named in _named_outputs(output, term, scope)
        ]
        scope.output_aliases = dict(outputs)
        self.distincts += bool(select.args.get("distinct"))

        sort_keys = listed(ending, "order")
        group = [self._key(key, scope, outputs) for key in listed(select, "group")]
        order = [self._key(key.this, scope, outputs, aliases_first=True) for key in sort_keys]
        given = [key.args["desc"] for key in sort_keys if key.args.get("desc") is not None]
        for bound in filter(None, (ending.args.get("limit"), ending.args.get("offset"))):
            self._term(bound, scope)
        clauses = Clauses(
            select=tuple(Output(term.aggregate, term.text) for term in terms),
            tables=tables,
            where=self._where(select.args.get("where"), scope, joined_in_where),
            group=tuple(map(str, group)),
            having=self._where(select.args.get("having"), scope, joined_in_where=False),
            order=tuple(map(str, order)),
            direction=("desc" if given and given[-1] else "asc") if order else None,
            limit=bool(ending.args.get("limit")),
            key_aggregates=sum(key.aggregate is not None for key in group + order),
        )
        return _Query(clauses, outputs)

    def _from(self, select: exp.Expr, scope: Scope) -> bool:
        """Fills the scope. Also tells whether a table has no ON, and so may be joined in WHERE."""
        on: list[exp.Expr] = []
        joined_in_where = False
        for join, table in joined_tables(select):
            source = self._source(table, scope)
            if join is not None:
                shared = [name.name.lower() for name in join.args.get("using") or ()]
                if join.method == "NATURAL":
                    shared = [name for name in source.columns if scope.column("", name)]
                for name in shared:
                    sides = sorted(map(str, (scope.column("", name), source.columns.get(name))))
                    self.joins[f"eq({', '.join(sides)})"] += 1
                if join.side:
                    self.joins[f"{join.side} {source.identity}"] += 1
                condition = join.args.get("on")
                if condition is not None and condition != exp.true():
                    on.append(condition)
                elif not shared:
                    joined_in_where = True
            scope.sources.append((table.alias_or_name.lower(), source))

        for condition in on:
            for test in flatten(condition)[0]:
                self._join_condition(test, scope)
        return joined_in_where

    def _source(self, table: exp.Expr, scope: Scope) -> Source:
        if isinstance(table, exp.Subquery):
            return self._derived_table(table, scope)
        if not isinstance(table.this, exp.Identifier):
            return Source(self._generic(table.this or table, scope), {})
        name = table.name.lower()
        columns = self._catalog.tables.get(name, ())
        return scope.common_table(name) or Source(name, {it: Term(f"{name}.{it}") for it in columns})

    def _derived_table(self, table: exp.Expr, scope: Scope) -> Source:
        query = self._subquery(table.this, scope)
        columns = dict(query.outputs)
        if names := table.alias_column_names:
            columns = {name.lower(): term for name, (_, term) in zip(names, query.outputs, strict=False)}
        return Source(_whole(query.clauses), columns)

    def _where(self, clause: exp.Expr | None, scope: Scope, joined_in_where: bool) -> Conditions:
        if clause is None:
            return Conditions()
        leaves, connectors = flatten(clause.this)
        tests = []
        for leaf in leaves:
            if joined_in_where and "or" not in connectors and self._links_two_tables(leaf, scope):
                self._join_condition(leaf, scope)
            else:
                tests.append(self._condition(leaf, scope))
        return Conditions(tuple(tests), tuple(connectors[: max(len(tests) - 1, 0)]))

    def _links_two_tables(self, test: exp.Expr, scope: Scope) -> bool:
        sides = (test.this, test.expression)
        if not isinstance(test, exp.EQ) or not all(isinstance(side, exp.Column) for side in sides):
            return False
        owners = [
            side.table.lower() or next((a for a, it in scope.sources if side.name.lower() in it.columns), "")
            for side in sides
        ]
        return all(owners) and owners[0] != owners[1]

    def _join_condition(self, test: exp.Expr, scope: Scope) -> None:
        # With stand-ins, both sides of every join on a foreign key would read the same.
        with self._without_stand_ins():
            self.joins[str(self._term(test, scope))] += 1

    def _condition(self, test: exp.Expr, scope: Scope) -> Condition:
        negated, test = without_negations(test)
        if isinstance(test, exp.Exists):
            return Condition(negated, test.key, "", (str(self._term(test.this, scope)),))
        if not isinstance(test, exp.Predicate):
            return Condition(negated, "true", str(self._term(test, scope)), ())
        operator = test.key
        sides = [(side, str(self._term(side, scope))) for side in test.iter_expressions()]
        if operator in _MIRRORED:
            first, second = (text == _VALUE or isinstance(side, exp.Subquery) for side, text in sides)
            if first and not second:
                operator, sides = _MIRRORED[operator], sides[::-1]
        subqueries = tuple(text for side, text in sides[1:] if side.find(exp.Select))
        return Condition(negated, operator, sides[0][1] if sides else "", subqueries)

    def _key(
        self, key: exp.Expr, scope: Scope, outputs: list[tuple[str, Term]], *, aliases_first: bool = False
    ) -> Term:
        if key.is_int and 1 <= (position := int(key.to_py())) <= len(outputs):
            return outputs[position - 1][1]
        if aliases_first and isinstance(key, exp.Column) and not key.table:
            return scope.output_aliases.get(key.name.lower()) or self._term(key, scope)
        return self._term(key, scope)

    def _term(self, node: exp.Expr, scope: Scope) -> Term:
        if isinstance(node, exp.Column):
            return self._column(node, scope)
        if isinstance(node, exp.Star):
            return Term("*")
        if isinstance(node, exp.Literal) or node.is_number:
            self.values[node.name if node.is_string else _number(node)] += 1
            return Term(_VALUE)
        if isinstance(node, (exp.Alias, exp.Paren)):
            return self._term(node.this, scope)
        if isinstance(node, exp.Query):
            return Term(_whole(self._subquery(node, scope).clauses))
        if isinstance(node, _AGGREGATES):
            return Term(self._arguments(node, scope) or "*", node.key)
        if isinstance(node, exp.Distinct):
            self.distincts += 1
            return Term(self._arguments(node, scope))
        return Term(self._generic(node, scope))

    def _column(self, column: exp.Column, scope: Scope) -> Term:
        qualifier, name = column.table.lower(), column.name.lower()
        source = scope.source(qualifier)
        if column.is_star:
            return Term(f"{source.identity}.*" if source and len(scope.sources) > 1 else "*")
        if term := scope.column(qualifier, name):
            if self._inside or term.text.rpartition(".")[0] not in (self._outer_tables or ()):
                return term
            return term._replace(text=self._catalog.stand_ins.get(term.text, term.text))
        if not qualifier and column.this.args.get("quoted"):
            # SQLite reads a quoted name that is no column as a string.
            self.values[column.name] += 1
            return Term(_VALUE)
        return Term(f"{source.identity if source else ''}.{name}")

    def _generic(self, node: exp.Expr, scope: Scope) -> str:
        words = [
            str(arg).lower() for arg in node.args.values() if arg and not isinstance(arg, exp.Expr | list)
        ]
        return _shortened(f"{' '.join([node.key, *words])}({self._arguments(node, scope)})")

    def _arguments(self, node: exp.Expr, scope: Scope) -> str:
        texts = [str(self._term(child, scope)) for child in node.iter_expressions()]
        return ", ".join(sorted(texts) if isinstance(node, _COMMUTATIVE) else texts)


def _number(node: exp.Expr) -> object:
    try:
        return node.to_py()
    except ValueError:
        return node.name


def _named_outputs(output: exp.Expr, term: Term, scope: Scope) -> list[tuple[str, Term]]:
    if not isinstance(output, exp.Star | exp.Column) or not output.is_star:
        return [(output.alias_or_name.lower(), term)]
    qualifier = output.text("table").lower()
    return [
        it for alias, source in scope.sources if qualifier in ("", alias) for it in source.columns.items()
    ]


def _whole(query: Clauses) -> str:
    """A subquery as one piece of text, in which order counts no more than outside it."""
    unordered = query._replace(
        select=tuple(sorted(query.select, key=str)),
        tables=tuple(sorted(query.tables)),
        where=Conditions(tuple(sorted(query.where.tests)), tuple(sorted(query.where.connectors))),
        next_branch=None,
    )
    return _shortened(f"{unordered}{_whole(query.next_branch) if query.next_branch else ''}")


def _shortened(text: str) -> str:
    """Names are replaced by what they stand for, so a chain of them could double the text at each link."""
    if len(text) <= _LONGEST_TEXT:
        return text
    return blake2b(text.encode(errors="surrogatepass"), digest_size=12).hexdigest()
