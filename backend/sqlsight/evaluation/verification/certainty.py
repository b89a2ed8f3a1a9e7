"""Whether two queries differ on a database however SQLite settles what SQL leaves open."""

from collections.abc import Collection, Sequence
from functools import cache

from sqlsight.evaluation.ties import tied_target
from sqlsight.execution.generated.scratch import Scratch
from sqlsight.execution.runner import QueryError, Table
from sqlsight.metrics.matching import Target, matches_closely
from sqlsight.records import Row
from sqlsight.sql.guards import BAG
from sqlsight.sql.ordering import outer_ordering
from sqlsight.sql.probes import INSIST, write_probes

_DECIMALS = 9


class UnverifiableError(Exception):
    """No database could settle the matter."""


class Referee:
    """It judges whatever the scratch database holds at the time."""

    def __init__(self, scratch: Scratch, views: Sequence[str], columns: Collection[str]) -> None:
        self._scratch = scratch
        scratch.connection.create_function(INSIST, 1, _insist)
        scratch.connection.create_aggregate(BAG, -1, _Bag)
        self._ordering = cache(outer_ordering)
        self._probes = cache(
            lambda sql: write_probes(sql, views, columns, lambda it: bool(scratch.program(it)))
        )

    def seem_to_differ(self, gold: str, prediction: str) -> bool:
        """Quick, and true wherever they do. Raises QueryError if either fails."""
        expected, given = self._scratch.query(gold).rows, self._scratch.query(prediction).rows
        if expected == given:
            return False
        return not self._same(
            expected, given, ordered=bool(self._ordering(gold) and self._ordering(prediction))
        )

    def differ(self, gold: str, prediction: str) -> bool:
        try:
            if not self.seem_to_differ(gold, prediction):
                return False
            results = [(sql, self._scratch.query(sql)) for sql in (gold, prediction)]
            only_in_order = self._same(*(result.rows for _, result in results), ordered=False)
            return all(
                self._has_fixed_rows(*it) and (not only_in_order or self._has_fixed_order(*it))
                for it in results
            )
        except QueryError:
            return False

    def _has_fixed_rows(self, sql: str, result: Table) -> bool:
        if (probes := self._probes(sql)) is None:
            raise UnverifiableError
        # A probe with another result than its query's was not written back faithfully, and shows nothing.
        return all(self._same(result.rows, self._scratch.query(it).rows, ordered=False) for it in probes)

    def _has_fixed_order(self, sql: str, result: Table) -> bool:
        ordering = self._ordering(sql)
        target = ordering and tied_target(ordering, result, self._scratch.query)
        return bool(target and len(set(target.ranks)) == len(target.ranks))

    def _same(self, expected: Sequence[Row], given: Sequence[Row], *, ordered: bool) -> bool:
        if len(expected) != len(given):
            # MAX gives a row of NULLs where ORDER BY with LIMIT gives no row; both mean that there is none.
            return len(expected) + len(given) == 1 and set(*expected, *given) == {None}
        if expected and len(expected[0]) != len(given[0]):
            return False
        target, deadline = Target.ordered if ordered else Target.unordered, self._scratch.deadline
        return matches_closely(target(expected), given, deadline) or matches_closely(
            target(_rounded(expected)), _rounded(given), deadline
        )


def _rounded(rows: Sequence[Row]) -> list[Row]:
    """What is left when floats should cancel is noise, though it is not relatively close to 0."""
    return [tuple(round(it, _DECIMALS) if type(it) is float else it for it in row) for row in rows]


def _insist(holds: object) -> bool:
    if not holds:
        raise ValueError
    return True


class _Bag:
    def __init__(self) -> None:
        self._rows: list[str] = []

    def step(self, *cells: object) -> None:
        self._rows.append(ascii(cells))

    def finalize(self) -> int:
        return hash(tuple(sorted(self._rows)))
