"""A resolved query reduced to the clauses that exact set match and hardness look at."""

from sqlsight.sql.canonical import Canon
from sqlsight.sql.catalog import Catalog
from sqlsight.sql.clauses import Clauses, Condition, Conditions, Output
from sqlsight.sql.resolved import Filter, Select, Term, terms_in


def reduce_to_clauses(query: Select, catalog: Catalog) -> Clauses:
    """Only the outer FROM tables' columns get stand-ins, and not within subqueries."""
    tables = {source.name for source in query.sources}
    stand_ins = {name: it for name, it in catalog.stand_ins.items() if catalog.split(name)[0] in tables}
    return _Reducer(Canon(stand_ins, details=False)).clauses(query)


class _Reducer:
    def __init__(self, canon: Canon) -> None:
        self._outer, self._nested = canon, Canon({}, details=False)

    def clauses(self, select: Select) -> Clauses:
        sort_keys = tuple(key.term for key in select.order)
        directions = [key.descending for key in select.order if key.descending is not None]
        return Clauses(
            select=tuple(map(self._output, select.outputs)),
            tables=tuple(map(self._text, select.sources)),
            where=self._conditions(select.where),
            group=tuple(map(self._text, select.group)),
            having=self._conditions(select.having),
            order=tuple(map(self._text, sort_keys)),
            direction=("desc" if directions[-1:] == [True] else "asc") if sort_keys else None,
            limit=bool(select.bounds),
            key_aggregates=sum(term.kind == "aggregate" for term in terms_in(select.group + sort_keys)),
            set_operator=select.set_operator and select.set_operator.removesuffix(" all"),
            next_branch=self.clauses(select.next_branch) if select.next_branch else None,
        )

    def _text(self, term: Term) -> str:
        return self._nested(term) if term.query else self._outer(term)

    def _output(self, term: Term) -> Output:
        if term.kind == "aggregate":
            return Output(term.name, ", ".join(map(self._text, term.args)))
        return Output(None, self._text(term))

    def _conditions(self, clause: Filter) -> Conditions:
        return Conditions(tuple(map(self._condition, clause.tests)), clause.connectors)

    def _condition(self, test: Term) -> Condition:
        left, right = ((), test.args) if test.name == "exists" else (test.args[:1], test.args[1:])
        subqueries = tuple(self._nested(term) for term in terms_in(right) if term.query)
        return Condition(test.negated, test.name, "".join(map(self._text, left)), subqueries)
