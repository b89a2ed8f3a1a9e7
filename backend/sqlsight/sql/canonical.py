"""Terms as text that is equal wherever they mean the same."""

from collections.abc import Mapping
from hashlib import blake2b

from sqlsight.sql.resolved import MIRRORED, Filter, Select, Term

_LONGEST_TEXT = 200
_COMMUTATIVE = frozenset({"add", "mul", "and", "or", "eq", "neq"})


class Canon:
    """Columns count as their `stand_ins`. Values, DISTINCT and joins count only with `details`."""

    def __init__(self, stand_ins: Mapping[str, str], *, details: bool) -> None:
        self._stand_ins, self._details = stand_ins, details
        self._texts: dict[Term | Select, str] = {}

    def __call__(self, term: Term) -> str:
        if term.kind == "column":
            return self._stand_ins.get(term.name, term.name)
        if term.kind == "value":
            return value_text(term) if self._details else "?"
        if term.query is not None:
            return self._select(term.query)
        if term.args and term not in self._texts:
            self._texts[term] = _shortened(self._call(term))
        return self._texts.get(term, term.name)

    def _call(self, term: Term) -> str:
        name, args = term.name, [self(arg) for arg in term.args]
        if name in ("gt", "gte"):
            name, args = MIRRORED[name], args[::-1]
        prefix = "not " * term.negated + "distinct " * (term.distinct and self._details)
        return f"{prefix}{name}({', '.join(sorted(args) if name in _COMMUTATIVE else args)})"

    def _select(self, select: Select) -> str:
        if select not in self._texts:
            parts = (
                [sorted(map(self, terms)) for terms in (select.outputs, select.sources, select.group)],
                [self._filter(select.where), self._filter(select.having)],
                [(self(key.term), bool(key.descending)) for key in select.order],
                [self(bound) for bound in select.bounds],
                self._details and (select.distinct, select.outer_joins, sorted(map(self, select.joins))),
                select.next_branch and (select.set_operator, self._select(select.next_branch)),
            )
            self._texts[select] = _shortened(str(parts))
        return self._texts[select]

    def _filter(self, clause: Filter) -> list[str]:
        return sorted([*map(self._test, clause.tests), *clause.connectors])

    def _test(self, test: Term) -> str:
        if self._details:
            return self(test)
        kept = [self(arg) for at, arg in enumerate(test.args) if at == 0 or arg.query]
        return f"{test.negated} {test.name} {kept}"


def value_text(value: Term) -> str:
    """The same for 2 and 2.0."""
    whole, point, fraction = value.name.partition(".")
    if not (point and fraction.isdecimal()):
        return value.name
    return f"{whole or 0}.{fraction.rstrip('0')}".removesuffix(".")


def _shortened(text: str) -> str:
    """Names are replaced by what they stand for, so a chain of them could double the text at each link."""
    if len(text) <= _LONGEST_TEXT:
        return text
    return blake2b(text.encode(errors="surrogatepass"), digest_size=12).hexdigest()
