"""What a query does, gathered from all its levels, so that a subquery can be compared with a join."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from sqlsight.sql.catalog import Catalog
from sqlsight.sql.differences.spellings import Speller, divides_reals
from sqlsight.sql.resolved import Select, SortKey, Term, branches_of, selects_in, terms_in

_MOST_COLUMNS = 2000


class Link(NamedTuple):
    one: str
    other: str


class Outline:
    def __init__(self, query: Select, catalog: Catalog) -> None:
        self.selects = selects = selects_in(query)
        roots = [term for select in selects for term in select.terms()]
        self.terms = terms_in(roots)
        self._readings = Counter(term.name for term in self.terms if term.kind == "table")
        self.tables = list(self._readings)
        self.optional = {it.name for select in selects for it in select.optional if it.kind == "table"}
        """The tables that an outer join may leave NULL."""
        keys = {
            it
            for it in catalog.primary_keys
            if not self.optional or catalog.split(it)[0] not in self.optional
        }
        self.spell = spell = Speller(keys)
        self.branches = [[spell(term) for term in _outputs(it, catalog, {})] for it in branches_of(query)]
        """What each side of a set operation returns, or else the one query."""
        self.subqueries = sum(term.query is not None for term in self.terms)
        self.distinct = {_deduplicated(it) for it in selects if it.distinct or _groups_for_distinct(it)}
        self.distinct.update("values" for term in self.terms if term.distinct)
        self.outer_joins = sum(select.outer_joins for select in selects)
        self.unjoined = [source for select in selects for source in _unjoined(select, catalog)]
        self.self_joined = {
            name
            for select in selects
            if len(select.sources) > 1
            for name, count in Counter(it.name for it in select.sources if it.kind == "table").items()
            if count > 1
        }
        self.reads_only_tables = all(it.kind != "function" for select in selects for it in select.sources)
        self.divisions = [divides_reals(term) for term in self.terms if term.name == "div" and term.args]
        """For each, whether it is of real numbers."""
        self.group = [
            spell(term) for select in selects if not _groups_for_distinct(select) for term in select.group
        ]
        self.order = [
            SortKey(spell(it.term), bool(it.descending)) for select in selects for it in select.order
        ]
        self.window_order = [
            SortKey(spell(term.args[0]), bool(term.node.args.get("desc")))
            for term in self.terms
            if term.node and term.node.key == "ordered"
        ]
        self.bounds = [select.bounds for select in selects if select.bounds]

        self.trees = [it.tree for select in selects for it in (select.where, select.having) if it.tree]
        spelt = terms_in(map(spell, self.trees + roots))
        self.alternatives = [term for term in spelt if term.name == "or" and term.args]
        self.tests: list[Term] = []
        self._links: dict[Term, Link] = {}
        self._extremes: dict[Term, SortKey] = {}
        for term in spelt:
            if term.kind == "test":
                self._add_test(term, catalog)
        self.links = list(self._links.values())
        self.extremes = list(self._extremes.values())
        """Where it keeps the rows that hold a column's MAX or MIN, which ORDER BY with LIMIT 1 also does."""
        self.choices = _choices(self.branches[0])

    def facing(self, other: "Outline") -> "Outline":
        """With those links and extremes as plain tests that the other query has no join or sort for."""
        opposed = self._links and set(map(_compared, other.tests)) - set(map(_compared, self.tests))
        links = [test for test in self._links if _compared(test) in opposed]
        extremes = list(self._extremes) if self._extremes and other._top_rows() <= self._top_rows() else []
        if not links and not extremes:
            return self
        faced = copy(self)
        faced.tests = self.tests + links + extremes
        faced.links = [link for test, link in self._links.items() if test not in links]
        faced.extremes = [] if extremes else self.extremes
        return faced

    def _top_rows(self) -> int:
        return sum(bool(it.order) and [bound.name for bound in it.bounds] == ["1"] for it in self.selects)

    def _add_test(self, test: Term, catalog: Catalog) -> None:
        if test.name not in ("eq", "in") or test.negated:
            self.tests.append(test)
            return
        left, right = _sides(test)
        if (
            test.args[-1].query
            and right.name in ("max", "min")
            and right.args
            and right.args[0].name == left.name
        ):
            self._extremes[Term("test", "eq", test.args)] = SortKey(left, right.name == "max")
        elif left.kind == right.kind == "column" and not self._in_one_row(left, right, catalog):
            self._links[test] = Link(left.name, right.name)
        else:
            self.tests.append(test)

    def _in_one_row(self, one: Term, other: Term, catalog: Catalog) -> bool:
        table = catalog.split(one.name)[0]
        return one.name != other.name and self._readings[table] == 1 and table == catalog.split(other.name)[0]


def _sides(test: Term) -> tuple[Term, Term]:
    """A subquery on the right stands for what it returns."""
    left, right = test.args[0], test.args[-1]
    return left, right.query.outputs[0] if right.query and right.query.outputs else right


def _compared(test: Term) -> tuple[frozenset[str], bool]:
    """What a test holds against each other, and whether it does so through a subquery."""
    return frozenset(side.name for side in _sides(test)), test.args[-1].query is not None


def _choices(outputs: list[Term]) -> set[Term]:
    """What is inside an IIF or CASE that picks an output's value, and filters no rows."""
    terms = terms_in(outputs)
    if not (chosen := [term for term in terms if term.name in ("if", "case")]):
        return set()
    aggregated = set(terms_in(term for term in terms if term.kind == "aggregate"))
    return set(terms_in(term for term in chosen if term not in aggregated))


def _deduplicated(select: Select) -> str:
    """DISTINCT before an aggregate is no stand-in for DISTINCT within it."""
    return "totals" if any(term.kind == "aggregate" for term in terms_in(select.outputs)) else "values"


def _groups_for_distinct(select: Select) -> bool:
    if not select.group or any(term.kind == "aggregate" for term in terms_in(select.terms())):
        return False
    return {term.name for term in select.group} == {term.name for term in select.outputs}


def _unjoined(select: Select, catalog: Catalog) -> list[Term]:
    """The tables after the first that no join condition mentions."""
    if len(select.joins) >= len(select.sources) - 1 or any(it.kind != "table" for it in select.sources):
        return []
    mentioned = {catalog.split(it.name)[0] for it in terms_in(select.joins) if it.kind == "column"}
    return [table for table in select.sources[1:] if table.name not in mentioned] or list(select.sources[:1])


def _outputs(select: Select, catalog: Catalog, known: dict[Select, list[Term]]) -> list[Term]:
    """With stars spelled out."""

    def behind(star: Term) -> Iterator[Term]:
        for source in select.sources:
            if star.name in ("*", f"{source.name}.*") and source.query:
                yield from _outputs(source.query, catalog, known)
            elif star.name in ("*", f"{source.name}.*"):
                yield from (
                    Term("column", f"{source.name}.{it}") for it in catalog.tables.get(source.name, ())
                )

    if select not in known:
        spelled = (list(behind(it)) or [it] if it.kind == "star" else [it] for it in select.outputs)
        known[select] = [term for terms in spelled for term in terms][:_MOST_COLUMNS]
    return known[select]
