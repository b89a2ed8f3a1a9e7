"""A gold and a prediction side by side, with what every rule needs to compare their terms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from sqlsight.records import Difference
from sqlsight.sql.canonical import Canon
from sqlsight.sql.catalog import Catalog, tie_together
from sqlsight.sql.differences.outline import Outline
from sqlsight.sql.differences.wording import listing, operation, show
from sqlsight.sql.resolved import Term, terms_in

_MOST_PAIRINGS = 2500
_ARITHMETIC = ("add", "sub", "mul", "div", "mod", "neg")


class Ingredients(NamedTuple):
    """What a term is made of, each by its canonical text. The tests within it are compared elsewhere."""

    columns: dict[str, Term]
    aggregates: dict[str, Term]
    functions: dict[str, Term]
    operators: dict[str, Term]
    values: dict[str, Term]


class Alignment(NamedTuple):
    changed: list[tuple[Term, Term]]
    missing: list[Term]
    extra: list[Term]


class Pair:
    def __init__(self, gold: Outline, prediction: Outline, catalog: Catalog) -> None:
        self.gold, self.prediction, self.catalog = gold, prediction, catalog
        # Joined columns hold the same values, so using one for the other is no mistake.
        joined = tie_together(set(link) for link in gold.links + prediction.links)
        self.text = Canon({name: min(group) for name, group in joined.items()}, details=True)
        self._ingredients: dict[Term, Ingredients] = {}

    def show(self, *terms: Term) -> str:
        return listing([show(term, self.catalog) for term in terms]) if terms else ""

    def ingredients(self, term: Term) -> Ingredients:
        if term not in self._ingredients:
            made = self._ingredients[term] = Ingredients({}, {}, {}, {}, {})
            by_kind = dict(zip(("column", "aggregate", "function", "operator", "value"), made, strict=True))
            for part in _outside_tests(term):
                kind = "function" if part.name == "dpipe" else part.kind
                if kind in by_kind and (kind != "operator" or part.name in _ARITHMETIC):
                    by_kind[kind][part.name if part.args else self.text(part)] = part
        return self._ingredients[term]

    def likeness(self, wanted: Term, given: Term) -> float:
        """Above 0 for terms that share anything."""
        weights = zip((4, 2, 1, 1, 2), self.ingredients(wanted), self.ingredients(given), strict=True)
        shared = sum(weight * len(one.keys() & other.keys()) for weight, one, other in weights)
        one, other = (
            {it.rpartition(".")[2] for it in self.ingredients(term).columns} for term in (wanted, given)
        )
        return shared + len(one & other)

    def align(
        self, wanted: Sequence[Term], given: Sequence[Term], likeness: Callable[[Term, Term], float]
    ) -> Alignment:
        """Sets equal terms aside, and pairs the others that are at all alike, most alike first."""
        missing, extra = self._unmatched(wanted, given), self._unmatched(given, wanted)
        scored = [(likeness(*terms), terms) for terms in islice(product(missing, extra), _MOST_PAIRINGS)]
        changed = []
        for score, (one, other) in sorted(scored, key=lambda it: -it[0]):
            if score > 0 and one in missing and other in extra:
                changed.append((one, other))
                missing.remove(one)
                extra.remove(other)
        return Alignment(changed, missing, extra)

    def changes(self, wanted: Term, given: Term, verb: str) -> Iterator[Difference]:
        """How one term became another, as in "`verb` Maker where the gold uses FullName"."""
        of_gold, of_prediction = self.ingredients(wanted), self.ingredients(given)
        whole = f"{verb} {self.show(given)} where the gold uses {self.show(wanted)}"
        for name, one, other in zip(Ingredients._fields, of_gold, of_prediction, strict=True):
            missing = [term for key, term in one.items() if key not in other]
            extra = [term for key, term in other.items() if key not in one]
            if name == "columns":
                if not self._counts_rows_either_way(wanted, given, missing, extra):
                    yield from self._column_changes(missing, extra, verb, whole)
            elif name == "values" and missing and extra:
                kind = "wrong_argument" if of_gold.functions else "wrong_value"
                yield Difference(kind, whole, self.show(*missing), self.show(*extra))
            elif name != "values" and (missing or extra):
                change = "wrong" if missing and extra else "missing" if missing else "extra"
                kind = "wrong_arithmetic" if name == "operators" else f"{change}_{name[:-1]}"
                names = (listing(map(operation, side)) or None for side in (missing, extra))
                yield Difference(kind, whole, *names)
        alike = all(one.keys() == other.keys() for one, other in zip(of_gold, of_prediction, strict=True))
        if alike and of_gold.operators and self._outline_of(wanted) != self._outline_of(given):
            yield Difference("wrong_arithmetic", whole)

    def _column_changes(
        self, missing: list[Term], extra: list[Term], verb: str, whole: str
    ) -> Iterator[Difference]:
        wanted, given = self.show(*missing), self.show(*extra)
        if wanted.lower() == given.lower():
            # Where the gold's table is not read at all, the table is the mistake.
            if not any(term.name.rpartition(".")[0] in self.prediction.tables for term in missing):
                return
            wanted, given = self._qualified(missing), self._qualified(extra)
        if missing and extra:
            yield Difference("wrong_column", f"{verb} {given} where the gold uses {wanted}", wanted, given)
        else:
            yield Difference("other_columns", whole, wanted or None, given or None)

    def _counts_rows_either_way(
        self, wanted: Term, given: Term, missing: list[Term], extra: list[Term]
    ) -> bool:
        """COUNT(*) on one side, and the count of a key on the other."""
        counts = all("count" in self.ingredients(term).aggregates for term in (wanted, given))
        keys = self.catalog.primary_keys | self.catalog.stand_ins.keys()
        return counts and not (missing and extra) and all(term.name in keys for term in missing + extra)

    def _qualified(self, columns: Iterable[Term]) -> str:
        return listing(self.qualified(column.name) for column in columns)

    def qualified(self, column: str) -> str:
        table = Term("table", column.rpartition(".")[0])
        return f"{self.show(table)}.{self.show(Term('column', column))}".removeprefix(".")

    def _outline_of(self, term: Term) -> str:
        return "" if any(part.kind in ("test", "query") for part in terms_in([term])) else self.text(term)

    def _unmatched(self, terms: Sequence[Term], others: Sequence[Term]) -> list[Term]:
        present = set(map(self.text, others))
        return list({text: term for term in terms if (text := self.text(term)) not in present}.values())


def _outside_tests(root: Term) -> list[Term]:
    """A scalar subquery stands for what it returns."""
    found, seen = [root], {root}
    for term in found:
        for part in term.query.outputs if term.query else term.args:
            if part.kind != "test" and part not in seen:
                seen.add(part)
                found.append(part)
    return found
