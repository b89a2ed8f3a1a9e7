"""What queries say about the data that would put them to the test."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from sqlsight.sql.resolved import OPPOSITES, Select, Term, selects_in, terms_in

_SAME_AS = {"in": "eq", "is": "eq", "nullsafeeq": "eq", "nullsafeneq": "neq", "glob": "like"}


class Comparison(NamedTuple):
    column: str
    operator: str
    """One of eq, neq, gt, gte, lt, lte and like."""
    literal: str | int | float
    exact: bool
    """Whether the column itself is compared, so that capitals count."""


class Cues:
    """Columns are written `table.column`, in lower case."""

    def __init__(self, golds: Sequence[Select], others: Sequence[Select]) -> None:
        keys = (key for gold in golds for select in selects_in(gold) for key in select.group)
        self.grouped = [it.name for it in keys if it.kind == "column"]
        """What a gold groups by, and so expects to repeat."""
        self.comparisons: list[Comparison] = []
        self.pairs: list[tuple[str, str]] = []
        """Columns that are held against each other."""
        self.joins: list[tuple[str, str]] = []
        """Those of them that are simply equated."""
        self.counts: list[int] = []
        """Numbers of rows that matter: in LIMIT, and in tests of a count."""
        for select in (it for query in (*golds, *others) for it in selects_in(query)):
            bounds = [it for it in _literals(select.bounds) if isinstance(it, int)]
            self.counts += [sum(bounds)] if bounds else []
            if select.next_branch:
                for pair in zip(select.outputs, select.next_branch.outputs, strict=False):
                    self._relate(*pair, equated=select.set_operator in ("intersect", "except"))
            for term in terms_in(select.terms()):
                if term.kind == "test" or term.name == "case":
                    self._read_test(term)

    def _read_test(self, test: Term) -> None:
        if not test.args:
            return
        subject, *others = test.args
        operator = _SAME_AS.get(test.name, test.name)
        operators = ["gte", "lte"] if operator == "between" else [operator] * len(others)
        for name, other in zip(operators, others, strict=False):
            name = name if name in OPPOSITES or name == "like" else "eq"
            name = OPPOSITES.get(name, name) if test.negated else name
            self._relate(subject, other, equated=operator == "eq")
            exact = (subject.kind, other.kind) == ("column", "value") and name != "like"
            for literal in _literals([other]):
                self.comparisons += (Comparison(it, name, literal, exact) for it in _columns(subject))
                if isinstance(literal, int) and any(map(_is_tally, _within(subject))):
                    self.counts.append(literal)

    def _relate(self, left: Term, right: Term, *, equated: bool) -> None:
        pairs = [it for it in product(_columns(left), _columns(right)) if it[0] != it[1]]
        self.pairs += pairs
        if equated and all(it.kind in ("column", "query") for it in (left, right)):
            self.joins += pairs


def _within(term: Term) -> list[Term]:
    """With the outputs of its subqueries."""
    found = terms_in([term])
    return terms_in([*found, *(output for it in found if it.query for output in it.query.outputs)])


def _columns(term: Term) -> list[str]:
    within = _within(term)
    counted = {arg for it in within if it.kind == "aggregate" and it.name == "count" for arg in it.args}
    return [it.name for it in within if it.kind == "column" and it not in counted]


def _is_tally(term: Term) -> bool:
    return term.name in ("count", "rownumber", "row_number", "rank", "dense_rank")


def _literals(roots: Iterable[Term]) -> Iterator[str | int | float]:
    for term in terms_in(roots):
        if term.kind == "value" and term.name.startswith("'"):
            yield term.name[1:-1].replace("''", "'")
        elif term.kind == "value":
            with suppress(ValueError):
                yield int(term.name) if term.name.lstrip("-").isdigit() else float(term.name)
