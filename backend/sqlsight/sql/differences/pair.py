"""A gold and a prediction side by side, with what every rule needs to compare their terms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from sqlsight.records import Difference
from sqlsight.sql.canonical import Canon
from sqlsight.sql.catalog import Catalog, tie_together
from sqlsight.sql.differences.outline import Outline
from sqlsight.sql.differences.wording import listing, operation, show
from sqlsight.sql.resolved import Term, parts_of_value, terms_in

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
        self.gold, self.prediction, self.catalog = gold.facing(prediction), prediction.facing(gold), catalog
        # Joined columns hold the same values, so using one for the other is no mistake.
        joined = tie_together(set(link) for link in self.gold.links + self.prediction.links)
        self.text = Canon({name: min(group) for name, group in joined.items()}, details=True)
        self._ingredients: dict[Term, Ingredients] = {}

    def show(self, *terms: Term) -> str:
        return listing([show(term, self.catalog) for term in terms]) if terms else ""

    def texts(self, terms: Iterable[Term]) -> frozenset[str]:
        return frozenset(map(self.text, terms))

    def ingredients(self, term: Term) -> Ingredients:
        if term not in self._ingredients:
            made = self._ingredients[term] = Ingredients({}, {}, {}, {}, {})
            by_kind = dict(zip(("column", "aggregate", "function", "operator", "value"), made, strict=True))
            for part in parts_of_value(term):
                kind = "function" if part.name == "dpipe" else part.kind
                if kind in by_kind and (kind != "operator" or part.name in _ARITHMETIC):
                    by_kind[kind][part.name if part.args else self.text(part)] = part
        return self._ingredients[term]

    def likeness(self, wanted: Term, given: Term) -> float:
        """Above 0 for terms that share anything."""
        weights = zip((4, 2, 1, 1, 2), self.ingredients(wanted), self.ingredients(given), strict=True)
        shared = sum(weight * len(one.keys() & other.keys()) for weight, one, other in weights)
        one, other = (
            {self.catalog.split(it)[1] for it in self.ingredients(term).columns} for term in (wanted, given)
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
            if name == "columns" and (missing or extra):
                counts = [
                    it.aggregates["count"] for it in (of_gold, of_prediction) if "count" in it.aggregates
                ]
                if len(counts) < 2 or not self._are_keys(missing, extra):
                    yield from self._column_changes(missing, extra, verb, whole)
                elif not any(count.distinct for count in counts):
                    yield from self._null_counts(missing, extra)
            elif name == "values" and missing and extra:
                kind = "wrong_argument" if of_gold.functions else "wrong_value"
                yield Difference(kind, whole, self.show(*missing), self.show(*extra))
            elif name != "values" and (missing or extra):
                change = "wrong" if missing and extra else "missing" if missing else "extra"
                kind = "wrong_arithmetic" if name == "operators" else f"{change}_{name[:-1]}"
                names = (listing(map(operation, side)) or None for side in (missing, extra))
                yield Difference(kind, whole, *names)
        if any(one.keys() != other.keys() for one, other in zip(of_gold, of_prediction, strict=True)):
            return
        if of_gold.operators and self._formula(wanted) != self._formula(given):
            yield Difference("wrong_arithmetic", whole)
        elif "if" in of_gold.functions:
            outcomes = self._outcomes(wanted)
            if any(outcomes.get(test, it) != it for test, it in self._outcomes(given).items()):
                yield Difference("wrong_argument", whole)

    def told_apart(self, wanted: Sequence[Term], given: Sequence[Term]) -> tuple[str, str] | None:
        """Both lists in words, with tables where only those differ. None if another mistake explains it."""
        of_gold, of_prediction = self.show(*wanted), self.show(*given)
        if of_gold.lower() != of_prediction.lower():
            return of_gold, of_prediction
        one, other = (
            [it.name for term in terms for it in self.ingredients(term).columns.values()]
            for terms in (wanted, given)
        )
        # The mistake may be that the gold's table is not read at all, or an alias that no table has.
        if not self._tables(one) & set(self.prediction.tables) or "" in self._tables(other) or one == other:
            return None
        return listing(map(self.catalog.qualified, one)), listing(map(self.catalog.qualified, other))

    def _column_changes(
        self, missing: list[Term], extra: list[Term], verb: str, whole: str
    ) -> Iterator[Difference]:
        if not (missing and extra):
            yield Difference("other_columns", whole, self.show(*missing) or None, self.show(*extra) or None)
        elif names := self.told_apart(missing, extra):
            yield Difference("wrong_column", f"{verb} {names[1]} where the gold uses {names[0]}", *names)

    def _are_keys(self, missing: list[Term], extra: list[Term]) -> bool:
        """A key against no column, or two keys of the table that an outer join may leave NULL."""
        columns = {term.name for term in missing + extra}
        keys = self.catalog.primary_keys.union(*self.gold.links, *self.prediction.links)
        if not (missing and extra):
            return columns <= keys | self.catalog.stand_ins.keys()
        tables = self._tables(columns)
        return (
            columns <= keys and len(tables) == 1 and tables <= self.gold.optional | self.prediction.optional
        )

    def _null_counts(self, missing: list[Term], extra: list[Term]) -> Iterator[Difference]:
        """The count of a key is COUNT(*), unless the key can be NULL."""
        columns = {term.name for term in missing + extra}
        if (missing and extra) or any(
            columns <= self.catalog.primary_keys.union(*(() if it.outer_joins else it.links))
            and not self._tables(columns) & it.optional
            for it in (self.gold, self.prediction)
        ):
            return
        names = listing(map(self.catalog.qualified, sorted(columns)))
        if missing:
            yield Difference("missing_null_check", f"also counts the rows where {names} is NULL", names, None)
        else:
            yield Difference(
                "extra_null_check", f"does not count the rows where {names} is NULL", None, names
            )

    def _tables(self, columns: Iterable[str]) -> set[str]:
        return {self.catalog.split(column)[0] for column in columns}

    def _formula(self, term: Term) -> str:
        """Empty for a term with tests or subqueries, which are compared elsewhere."""
        return "" if any(part.kind in ("test", "query") for part in terms_in([term])) else self.text(term)

    def _outcomes(self, term: Term) -> dict[str, list[str]]:
        """What each IIF or WHEN in it gives, by its test."""
        choices = (it for it in parts_of_value(term) if it.name == "if" and it.args)
        return {self.text(it.args[0]): list(map(self._formula, it.args[1:])) for it in choices}

    def _unmatched(self, terms: Sequence[Term], others: Sequence[Term]) -> list[Term]:
        present = self.texts(others)
        return list({text: term for term in terms if (text := self.text(term)) not in present}.values())
