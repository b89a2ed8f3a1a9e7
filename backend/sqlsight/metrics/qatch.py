"""QATCH's five metrics, which tell a near miss from a result that has nothing to do with the gold's."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence, Sized
from functools import cache
from itertools import chain, count, islice, repeat

from sqlsight.metrics.tolerance import close_numbers
from sqlsight.records import TableMetrics


def compare_tables(
    target: Iterable[Sequence[object]], predicted: Iterable[Sequence[object]], ordered: bool = False
) -> TableMetrics:
    """Rows may differ in length. `tuple_order` is given only for an `ordered` target."""
    wanted, given = list(target), list(predicted)
    if not (wanted and given):
        return uniform_metrics(float(not wanted and not given), ordered)

    # Numbered cells can be sorted, which makes a row the same in any column order.
    numbering: dict[object, int] = {}
    numbers = count()
    cells = [list(map(numbering.setdefault, chain(*side), numbers)) for side in (wanted, given)]
    if merged := close_numbers(numbering.keys(), chain(*wanted, *given)):
        same = {numbering[number]: numbering[smallest] for number, smallest in merged.items()}
        cells = [list(map(same.get, side, side)) for side in cells]
    wanted_rows, given_rows = map(_rows, cells, (wanted, given))
    return TableMetrics(
        cell_precision=_share_found(cells[1], cells[0]),
        cell_recall=_share_found(cells[0], cells[1]),
        tuple_cardinality=min(len(wanted), len(given)) / max(len(wanted), len(given)),
        tuple_constraint=len(wanted_rows.items() & given_rows.items()) / len(wanted_rows),
        tuple_order=_order(wanted_rows, given_rows) if ordered else None,
    )


@cache
def uniform_metrics(score: float, ordered: bool) -> TableMetrics:
    """Of a result that is right in every way, or in none."""
    metrics = TableMetrics._make([score] * len(TableMetrics._fields))
    return metrics if ordered else metrics._replace(tuple_order=None)


def _rows(cells: list[int], shape: Sequence[Sized]) -> Counter[Hashable]:
    rows = map(islice, repeat(iter(cells)), map(len, shape))
    return Counter(map(tuple, map(sorted, rows)))


def _share_found(cells: list[int], others: list[int]) -> float:
    return sum(map(set(others).__contains__, cells)) / max(len(cells), 1)


def _order(wanted: Counter[Hashable], given: Counter[Hashable]) -> float:
    """Spearman's rho, moved to between 0 and 1. A counter keeps its rows in order of first occurrence."""
    ranks = dict(zip(filter(given.__contains__, wanted), count()))
    shared = len(ranks)
    if shared < 2:
        return 1.0 if shared else 0.5
    in_given_order = (rank for rank in map(ranks.get, given) if rank is not None)
    squares = sum((at - rank) ** 2 for at, rank in enumerate(in_given_order))
    return 1 - 3 * squares / (shared * (shared**2 - 1))
