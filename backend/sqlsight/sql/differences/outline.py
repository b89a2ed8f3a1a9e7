"""What a query does, gathered from all its levels, so that a subquery can be compared with a join."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sqlsight.sql.catalog import Catalog
from sqlsight.sql.differences.spellings import Speller, is_real, simple_tests
from sqlsight.sql.resolved import Select, SortKey, Term, branches_of, selects_in, terms_in

_MOST_COLUMNS = 2000


class Link(NamedTuple):
    one: str
    other: str


class Outline:
    def __init__(self, query: Select, catalog: Catalog) -> None:
        spell, selects = Speller(catalog), selects_in(query)
        self.selects = selects
        self.terms = terms_in(term for select in selects for term in select.terms())
        self.tables = list(dict.fromkeys(term.name for term in self.terms if term.kind == "table"))
        self.outputs = [spell(term) for term in _outputs(query, catalog, {})]
        self.branches = list(branches_of(query))
        self.subqueries = sum(term.query is not None for term in self.terms)
        self.distinct = any(select.distinct or _groups_for_distinct(select) for select in selects) or any(
            it.distinct for it in self.terms
        )
        self.outer_joins = sum(select.outer_joins for select in selects)
        self.unjoined = [source for select in selects for source in _unjoined(select)]
        self.self_joined = {
            name
            for select in selects
            for name, count in Counter(it.name for it in select.sources if it.kind == "table").items()
            if count > 1
        }
        self.reads_only_tables = all(it.kind != "function" for select in selects for it in select.sources)
        self.divides_reals = any(map(is_real, self.terms))
        self.group = [
            spell(term) for select in selects if not _groups_for_distinct(select) for term in select.group
        ]
        self.order = [
            SortKey(spell(it.term), bool(it.descending)) for select in selects for it in select.order
        ]
        self.bounds = [select.bounds for select in selects if select.bounds]

        self.links: list[Link] = []
        self.tests: list[Term] = []
        self.extremes: list[SortKey] = []
        """Where it keeps the rows that hold a column's MAX or MIN, which ORDER BY with LIMIT 1 also does."""
        for term in self.terms:
            if term.kind == "test":
                self._add_test(spell(term))
        chosen = (term for term in terms_in(self.outputs) if term.name in ("if", "case"))
        aggregated = set(terms_in(term for term in terms_in(self.outputs) if term.kind == "aggregate"))
        self.choices = set(terms_in(term for term in chosen if term not in aggregated))
        """What is inside an IIF or CASE that picks an output's value, and filters no rows."""
        self.has_or = any("or" in it.where.connectors + it.having.connectors for it in selects) or any(
            term.name == "or" or (term.name == "in" and len(term.args) > 2 and not term.negated)
            for term in self.terms
            if term.kind != "table"
        )

    def _add_test(self, test: Term) -> None:
        left, right = test.args[0], test.args[-1]
        if right.query and right.query.outputs and test.name in ("eq", "in") and not test.negated:
            right = right.query.outputs[0]
            if right.name in ("max", "min") and right.args and right.args[0].name == left.name:
                self.extremes.append(SortKey(left, right.name == "max"))
                return
        if test.name in ("eq", "in") and not test.negated and left.kind == right.kind == "column":
            self.links.append(Link(left.name, right.name))
        else:
            self.tests += simple_tests(test)


def _groups_for_distinct(select: Select) -> bool:
    if not select.group or any(term.kind == "aggregate" for term in terms_in(select.terms())):
        return False
    return {term.name for term in select.group} == {term.name for term in select.outputs}


def _unjoined(select: Select) -> list[Term]:
    """The tables after the first that no join condition mentions."""
    mentioned = {it.name.rpartition(".")[0] for it in terms_in(select.joins) if it.kind == "column"}
    if len(select.joins) >= len(select.sources) - 1 or any(it.kind != "table" for it in select.sources):
        return []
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
