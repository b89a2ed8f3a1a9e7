"""One spelling for each group of equivalent ones, so that style is never reported as a mistake."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sqlsight.sql.catalog import Catalog
from sqlsight.sql.resolved import Term

_OPPOSITES = {"eq": "neq", "neq": "eq", "gt": "lte", "lte": "gt", "lt": "gte", "gte": "lt"}
_QUOTED_NUMBER = re.compile(r"'(-?(?:0|[1-9]\d*)(?:\.\d+)?)'")
_REAL_TYPES = ("float", "double", "decimal")


class Speller:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._spelt: dict[Term, Term] = {}

    def __call__(self, term: Term) -> Term:
        if not term.args:
            return term
        if term not in self._spelt:
            spelt = replace(term, args=tuple(map(self, term.args)))
            for rewrite in (_comparison, _choice, _arithmetic, self._count):
                spelt = rewrite(spelt)
            self._spelt[term] = spelt
        return self._spelt[term]

    def _count(self, term: Term) -> Term:
        """COUNT of a constant or a key counts rows, and so does a SUM of ones."""
        if term.kind != "aggregate" or term.distinct:
            return term
        counted = term.args[0]
        if term.name == "sum" and (counted.kind == "test" or counted.name in ("and", "or")):
            counted = Term("function", "if", (counted, Term("value", "1")))
        if counted.name == "if" and _is_nothing(counted.args[2:], zero=term.name == "sum"):
            inner = self._count(replace(term, args=counted.args[1:2]))
            return replace(inner, args=(replace(counted, args=(counted.args[0], *inner.args)),))
        is_key = counted.kind == "value" or counted.name in self._catalog.primary_keys
        if (term.name == "count" and is_key) or (term.name, counted.name) == ("sum", "1"):
            return replace(term, name="count", args=(Term("star", "*"),))
        return term


def simple_tests(test: Term) -> Iterator[Term]:
    """BETWEEN and IN lists as the comparisons that they abbreviate."""
    left, *rights = test.args or (test,)
    if test.name == "between":
        names = ["gte", "lte"]
    elif test.name == "in" and rights and not rights[0].query:
        names = ["eq"] * len(rights)
    else:
        yield test
        return
    for name, right in zip(names, rights, strict=False):
        yield _comparison(Term("test", name, (left, right), test.negated))


def is_real(term: Term) -> bool:
    """Whether it turns a division it takes part in from an integer one into a real one."""
    if term.kind == "value":
        return "." in term.name and "'" not in term.name
    return term.name == "cast" and term.args[-1].name.endswith(_REAL_TYPES)


def _comparison(term: Term) -> Term:
    if term.kind != "test" or term.name not in _OPPOSITES:
        return term
    left, right = term.args[0], term.args[-1]
    # A column converts what it is compared with to its own type.
    if left.kind == "column" and (number := _QUOTED_NUMBER.fullmatch(right.name)):
        right = Term("value", number[1])
    return Term("test", _OPPOSITES[term.name] if term.negated else term.name, (left, right))


def _choice(term: Term) -> Term:
    """A CASE with one WHEN is an IIF."""
    whens = [arg for arg in term.args if arg.name == "if"] if term.name == "case" else []
    if whens and whens == [term.args[0]]:
        return replace(term, name="if", args=term.args[0].args + term.args[1:])
    return term


def _arithmetic(term: Term) -> Term:
    """Without the ways to force real division, and with a product's factors before its divisor."""
    if term.kind == "function" and is_real(term):
        return term.args[0]
    if term.kind != "operator" or term.name != "mul":
        return term
    for one, other in (term.args, term.args[::-1]):
        if one.name in ("1", "1.0"):
            return other
        if one.name == "div":
            return replace(term, name="div", args=(replace(term, args=(one.args[0], other)), one.args[1]))
    return term


def _is_nothing(otherwise: tuple[Term, ...], *, zero: bool) -> bool:
    return all(term.name == "null" or (zero and term.name == "0") for term in otherwise)
