"""Which of an ordered gold's rows tie on its sort key.

The key is never parsed. The gold runs twice more with its output columns as further sort keys, once
rising and once falling, so that each tie comes out reversed: a tie ends wherever both runs have
returned the same rows so far. SQLite thus settles aliases, collations and NULLs itself. Tied rows
that print the same count as untied, which changes no verdict.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from sqlsight.execution.runner import QueryError, Table
from sqlsight.metrics.matching import Target
from sqlsight.records import Row
from sqlsight.sql.ordering import Ordering

_LOOK_AHEAD = (50, 10_000, 10**12)


def tied_target(ordering: Ordering, gold: Table, run: Callable[[str], Table]) -> Target | None:
    """None where the sort key cannot be recovered."""
    try:
        target = _recover(ordering, gold, run)
    except QueryError:
        return None
    # A gold that does not answer its own target gives other rows from run to run.
    if target is None or len(target.places) != len(gold.rows):
        return None
    available = Counter(zip(target.ranks, target.rows, strict=True))
    return target if Counter(zip(target.places, gold.rows, strict=True)) <= available else None


def _recover(ordering: Ordering, gold: Table, run: Callable[[str], Table]) -> Target | None:
    start = 0
    if ordering.offset != "0":
        start = max(0, int(str(run(f"SELECT CAST(({ordering.offset}) AS INTEGER)").rows[0][0])))
    end = start + len(gold.rows)
    # With COLLATE, SQLite rewrites a compound in a way that its other sort keys may not survive.
    collation = "" if ordering.compound else "COLLATE BINARY"
    for extra in _LOOK_AHEAD:
        rising, falling = (
            run(
                ordering.sorted_query
                + "".join(f", {column} {collation} {direction}" for column in range(1, gold.width + 1))
                + f" LIMIT {end + extra}"
            ).rows
            for direction in ("ASC", "DESC")
        )
        ranks = _ranks(rising, falling)
        if len(ranks) >= end:
            kept = [at for at, rank in enumerate(ranks) if ranks[start] <= rank <= ranks[end - 1]]
            return Target([rising[at] for at in kept], [ranks[at] for at in kept], ranks[start:end])
        if len(rising) < end + extra:
            break
    return None


def _ranks(rising: Sequence[Row], falling: Sequence[Row]) -> list[int]:
    """For the rows of every tie that ends within the two lists, where that tie starts."""
    ranks: list[int] = []
    unbalanced: dict[Row, int] = {}
    for seen, pair in enumerate(zip(rising, falling, strict=False), start=1):
        for row, step in zip(pair, (1, -1), strict=True):
            if balance := unbalanced.pop(row, 0) + step:
                unbalanced[row] = balance
        if not unbalanced:
            ranks += [len(ranks)] * (seen - len(ranks))
    return ranks
