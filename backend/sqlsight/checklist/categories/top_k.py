"""The first few rows or groups. No two of them tie, and neither do the last and the next."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from sqlsight.checklist.aggregates import any_aggregate, clearly_apart
from sqlsight.checklist.conditions import scope
from sqlsight.checklist.draw import Draw, Test, names, require_result
from sqlsight.checklist.fields import spoken_list

_LIMITS = (1, 2, 3, 5, 10)


def top_k(draw: Draw) -> Test:
    return draw.in_turn((_rows, _rows, _groups))(draw, draw.in_turn((True, True, False)))


def _limit(draw: Draw, best_first: Sequence[float]) -> int:
    apart = [clearly_apart(*pair) for pair in pairwise(best_first[: _LIMITS[-1] + 1])]
    limits = [limit for limit in _LIMITS if limit <= len(apart) and all(apart[:limit])]
    return draw.one(limits, "its highest and lowest values tie")


def _rows(draw: Draw, descending: bool) -> Test:
    table = draw.subject
    by = draw.field(
        lambda it: it.is_measure or (it.kind == "date" and it.is_sortable),
        "a number or date column to rank by",
    )
    counts = by.column.counts[:: -1 if descending else 1][: _LIMITS[-1] + 1]
    limit = _limit(draw, np.repeat(np.arange(len(counts)), np.minimum(counts, 2)).tolist())
    shown, rows = draw.shown(2, by), scope([by])
    require_result(limit, shown)
    best = (("lowest", "highest"), ("earliest", "latest"))[by.kind == "date"][descending]
    which, order = ("row", "") if limit == 1 else (f"{limit} rows", f", {best} first")
    return Test(
        f"Show {spoken_list(shown)} of the {which} in {table.the} "
        f"with the {best} {by.quantity}{order}.{rows.proviso}",
        f"SELECT {names(shown)} FROM {table.sql}{rows.where} "
        f"ORDER BY {by.sql} {'DESC' if descending else 'ASC'} LIMIT {limit}",
    )


def _groups(draw: Draw, descending: bool) -> Test:
    table, group, figure = draw.subject, draw.group(), any_aggregate(draw, ("AVG", "SUM"))
    rows = scope([group, *figure.fields])
    limit = _limit(draw, figure.by_group(group, rows.rows)[:: -1 if descending else 1].tolist())
    best = (("fewest", "most"), ("lowest", "highest"))[bool(figure.fields)][descending]
    what = f"the {best} {figure.words if figure.fields else 'rows'}"
    question = f"Which {group.noun} in {table.the} has {what}?"
    if limit > 1:
        question = f"List the {limit} values of {group.words} in {table.the} that have {what}, {best} first."
    return Test(
        question + rows.proviso,
        f"SELECT {group.sql} FROM {table.sql}{rows.where} GROUP BY {group.sql} "
        f"ORDER BY {figure.sql} {'DESC' if descending else 'ASC'} LIMIT {limit}",
    )
