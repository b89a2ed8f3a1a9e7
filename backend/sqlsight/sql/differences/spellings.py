"""One spelling for each group of equivalent ones, so that style is never reported as a mistake."""

import re
from collections.abc import Collection
from dataclasses import replace

from sqlsight.sql.resolved import OPPOSITES, Term, parts_of_value

_QUOTED_NUMBER = re.compile(r"'(-?(?:0|[1-9]\d*)(?:\.\d+)?)'")
_REAL_TYPES = ("float", "double", "decimal")
_REAL_FUNCTIONS = ("avg", "total", "round", "julianday")
_TRUTHS = {"boolean true": "1", "boolean": "0"}
_OTHER_CONNECTOR = {"and": "or", "or": "and"}


class Speller:
    """`keys` are columns that every row has a value in."""

    def __init__(self, keys: Collection[str]) -> None:
        self._keys = keys
        self._spelt: dict[Term, Term] = {}
        self._opposites: dict[Term, Term] = {}

    def __call__(self, term: Term) -> Term:
        if not term.args:
            is_truth = term.kind == "operator" and term.name in _TRUTHS
            return Term("value", _TRUTHS[term.name], node=term.node) if is_truth else term
        if term not in self._spelt:
            args = tuple(map(self, term.args))
            spelt = term if args == term.args else replace(term, args=args)
            self._spelt[term] = self._rewritten(spelt)
        return self._spelt[term]

    def _rewritten(self, term: Term) -> Term:
        if term.kind == "aggregate":
            return self._count(term)
        if term.kind != "test":
            return (
                _connected(term.name, term.args, term) if is_connector(term) else _arithmetic(_choice(term))
            )
        if term.name == "true" and is_connector(term.args[0]):
            return replace(self._opposite(term.args[0]), node=term.node) if term.negated else term.args[0]
        return _comparison(_written_out(_identity(term)))

    def _opposite(self, term: Term) -> Term:
        """With the NOT moved inwards, onto each test."""
        if term not in self._opposites:
            if is_connector(term):
                opposite = _connected(
                    _OTHER_CONNECTOR[term.name], tuple(map(self._opposite, term.args)), term
                )
            elif term.kind == "test":
                opposite = _comparison(replace(term, negated=not term.negated))
            else:
                opposite = Term("test", "true", (term,), negated=True)
            self._opposites[term] = opposite
        return self._opposites[term]

    def _count(self, term: Term) -> Term:
        """COUNT of a constant or a key counts rows, and so does a SUM of ones."""
        if term.distinct:
            return term
        counted = term.args[0]
        if term.name == "sum" and (counted.kind == "test" or is_connector(counted)):
            counted = Term("function", "if", (counted, Term("value", "1")))
        zero = term.name == "sum"
        if counted.name == "if" and len(counted.args) == 3 and _is_nothing(counted.args[1:2], zero=zero):
            counted = replace(counted, args=(self._opposite(counted.args[0]), *counted.args[:0:-1]))
        if counted.name == "if" and _is_nothing(counted.args[2:], zero=zero):
            inner = self._count(replace(term, args=counted.args[1:2]))
            return replace(inner, args=(replace(counted, args=(counted.args[0], *inner.args)),))
        is_key = counted.kind == "value" or counted.name in self._keys
        if (term.name == "count" and is_key) or (term.name, counted.name) == ("sum", "1"):
            return replace(term, name="count", args=(Term("star", "*"),))
        return term


def is_connector(term: Term) -> bool:
    return term.kind == "operator" and term.name in _OTHER_CONNECTOR


def divides_reals(division: Term) -> bool:
    """Whether either side is surely a real number. Of a column, that is not known."""
    return any(_is_real(it) or it.name in _REAL_FUNCTIONS for it in parts_of_value(division))


def _connected(name: str, terms: tuple[Term, ...], written: Term) -> Term:
    parts = (
        it for term in terms for it in (term.args if is_connector(term) and term.name == name else [term])
    )
    unique = tuple(dict.fromkeys(parts))
    return unique[0] if len(unique) == 1 else Term("operator", name, unique, node=written.node)


def _identity(test: Term) -> Term:
    """sqlglot has three names for IS, which before a value is an equals sign."""
    if test.name not in ("is", "nullsafeeq", "nullsafeneq"):
        return test
    negated = test.negated != (test.name == "nullsafeneq")
    return Term("test", "eq" if test.args[-1].kind == "value" and not negated else "is", test.args, negated)


def _written_out(test: Term) -> Term:
    """BETWEEN and IN lists as the comparisons that they abbreviate."""
    left, *rights = test.args
    if test.name == "between":
        connector, names = "and", ["gte", "lte"]
    elif test.name == "in" and rights and not rights[0].query:
        connector, names = "or", ["eq"] * len(rights)
    else:
        return test
    tests = (Term("test", name, (left, it), test.negated) for name, it in zip(names, rights, strict=False))
    connector = _OTHER_CONNECTOR[connector] if test.negated else connector
    return _connected(connector, tuple(map(_comparison, tests)), test)


def _is_real(term: Term) -> bool:
    if term.kind == "value":
        return "." in term.name and "'" not in term.name
    return term.name == "cast" and term.args[-1].name.endswith(_REAL_TYPES)


def _comparison(term: Term) -> Term:
    if term.kind != "test" or term.name not in OPPOSITES:
        return term
    left, right = term.args[0], term.args[-1]
    # A column converts what it is compared with to its own type.
    if left.kind == "column" and (number := _QUOTED_NUMBER.fullmatch(right.name)):
        right = Term("value", number[1])
    return Term("test", OPPOSITES[term.name] if term.negated else term.name, (left, right))


def _choice(term: Term) -> Term:
    """A CASE with one WHEN is an IIF."""
    whens = [arg for arg in term.args if arg.name == "if"] if term.name == "case" else []
    if whens and whens == [term.args[0]]:
        return replace(term, name="if", args=term.args[0].args + term.args[1:])
    return term


def _arithmetic(term: Term) -> Term:
    """Without the ways to force real division, and with a product's factors before its divisor."""
    if term.kind == "function" and _is_real(term):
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
