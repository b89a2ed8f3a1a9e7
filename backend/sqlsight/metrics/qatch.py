"""QATCH's five metrics, which tell a near miss from a result that has nothing to do with the gold's."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate, chain, count, pairwise

from sqlsight.metrics.tolerance import merge_close_numbers
from sqlsight.records import Row, TableMetrics


def compare_tables(
    target: Iterable[Iterable[object]], predicted: Iterable[Iterable[object]], ordered: bool = False
) -> TableMetrics:
    """Rows may differ in length. `tuple_order` is given only for an `ordered` target."""
    wanted, given = merge_close_numbers(list(map(tuple, target)), list(map(tuple, predicted)))
    if not (wanted and given):
        return uniform_metrics(float(not wanted and not given), ordered)

    # Numbered cells can be sorted, which makes a row the same in any column order.
    numbering: dict[object, int] = {}
    numbers = count()
    wanted_cells, given_cells = (
        list(map(numbering.setdefault, chain(*it), numbers)) for it in (wanted, given)
    )
    wanted_rows, given_rows = _rows(wanted_cells, wanted), _rows(given_cells, given)
    return TableMetrics(
        cell_precision=_share_found(given_cells, wanted_cells),
        cell_recall=_share_found(wanted_cells, given_cells),
        tuple_cardinality=min(len(wanted), len(given)) / max(len(wanted), len(given)),
        tuple_constraint=len(wanted_rows.items() & given_rows.items()) / len(wanted_rows),
        tuple_order=_order(wanted_rows, given_rows) if ordered else None,
    )


def uniform_metrics(score: float, ordered: bool) -> TableMetrics:
    return TableMetrics(score, score, score, score, score if ordered else None)


def _rows(cells: list[int], shape: Sequence[Row]) -> Counter[Hashable]:
    bounds = pairwise(accumulate(map(len, shape), initial=0))
    return Counter([tuple(sorted(cells[start:end])) for start, end in bounds])


def _share_found(cells: list[int], others: list[int]) -> float:
    return sum(map(set(others).__contains__, cells)) / max(len(cells), 1)


def _order(wanted: Counter[Hashable], given: Counter[Hashable]) -> float:
    """Spearman's rho, moved to between 0 and 1. A counter keeps its rows in order of first occurrence."""
    rank = {row: at for at, row in enumerate(row for row in wanted if row in given)}
    shared = len(rank)
    if shared < 2:
        return 1.0 if shared else 0.5
    squares = sum((at - rank[row]) ** 2 for at, row in enumerate(row for row in given if row in rank))
    return 1 - 3 * squares / (shared * (shared**2 - 1))
