"""Which column and row of a result stands for which of the gold's, to show why they match or do not."""

from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from itertools import product
from typing import Literal, NamedTuple

from sqlsight.metrics.matching import Target, answering_columns
from sqlsight.metrics.tolerance import merge_close_numbers
from sqlsight.records import Row

RowMark = Literal["same", "missing", "extra", "moved", "tied", "repeat"]


class Leeway(NamedTuple):
    """What a rule set overlooks."""

    column_order: bool = False
    noise: bool = False
    """In floating-point numbers."""
    repeats: bool = False


class Alignment(NamedTuple):
    columns: list[tuple[int, int]]
    """The gold's and the result's that were compared with each other, in the gold's order."""
    gold_marks: list[RowMark]
    result_marks: list[RowMark]
    partners: dict[int, int]
    """From a row of the result to the gold's that it stands for."""


def align(
    target: Target, gold: Sequence[Row], rows: Sequence[Row], leeway: Leeway, deadline: float
) -> Alignment:
    """`gold` is the rows as the gold returned them, which are one of the target's answers."""
    if not gold or not rows:
        return Alignment([], ["missing"] * len(gold), ["extra"] * len(rows), {})
    if leeway.noise:
        both, rows = merge_close_numbers([*gold, *target.rows], rows)
        gold, target = both[: len(gold)], target._replace(rows=both[len(gold) :])
    columns = (
        _pair_columns(target, gold, rows, deadline)
        if leeway.column_order
        else [(at, at) for at in range(min(len(gold[0]), len(rows[0])))]
    )
    of_gold, of_rows = zip(*columns, strict=True) if columns else ((), ())
    gold, rows = _project(gold, of_gold), _project(rows, of_rows)
    partners = _pair_rows(target._replace(rows=_project(target.rows, of_gold)), gold, rows)

    gold_marks, result_marks = (
        _unpaired(gold, rows, "missing", leeway),
        _unpaired(rows, gold, "extra", leeway),
    )
    in_order = _longest_rising([target.places[place] for place in partners.values()])
    for number, (at, place) in enumerate(partners.items()):
        mark: RowMark = "tied" if rows[at] != gold[place] else "same" if number in in_order else "moved"
        gold_marks[place] = result_marks[at] = mark
    return Alignment(columns, gold_marks, result_marks, partners)


def _pair_columns(
    target: Target, gold: Sequence[Row], rows: Sequence[Row], deadline: float
) -> list[tuple[int, int]]:
    """The scorer's choice where there is one, in order or not. Otherwise those that share most values."""
    with suppress(TimeoutError):
        if len(rows[0]) >= len(gold[0]):
            for wanted in (target, Target.unordered(gold)):
                if found := answering_columns(wanted, rows, deadline):
                    return list(enumerate(found))
        elif found := answering_columns(Target.unordered(rows), gold, deadline):
            return sorted((place, at) for at, place in enumerate(found))
    wanted_values, given_values = ([set(it) for it in zip(*side, strict=True)] for side in (gold, rows))

    def merit(pair: tuple[int, int]) -> tuple[float, int]:
        a, b = wanted_values[pair[0]], given_values[pair[1]]
        shared = len(a & b)
        return shared / (len(a) + len(b) - shared), -abs(pair[0] - pair[1])

    pairs: dict[int, int] = {}
    for place, at in sorted(product(range(len(gold[0])), range(len(rows[0]))), key=merit, reverse=True):
        if place not in pairs and at not in pairs.values():
            pairs[place] = at
    return sorted(pairs.items())


def _pair_rows(target: Target, gold: Sequence[Row], rows: Sequence[Row]) -> dict[int, int]:
    """First the rows that are where they are due, then other choices within a tie, then any equal rows."""
    partners: dict[int, int] = {}

    def pair(of_gold: Iterable[Hashable], of_rows: Iterable[tuple[int, Hashable]]) -> None:
        taken, free = set(partners.values()), defaultdict[Hashable, deque[int]](deque)
        for place, key in enumerate(of_gold):
            if place not in taken:
                free[key].append(place)
        partners.update(
            (at, free[key].popleft())
            for at, key in of_rows
            if at not in partners and key in free and free[key]
        )

    if len(rows) == len(gold):
        due, given = (list(zip(target.places, side, strict=True)) for side in (gold, rows))
        pair(due, enumerate(given))
        spare = Counter(zip(target.ranks, target.rows, strict=True)) - Counter(due)
        choices = []
        for at, key in enumerate(given):
            if at not in partners and spare[key]:
                spare[key] -= 1
                choices.append((at, target.places[at]))
        pair(target.places, choices)
    pair(gold, enumerate(rows))
    return dict(sorted(partners.items()))


def _unpaired(rows: Sequence[Row], others: Sequence[Row], mark: RowMark, leeway: Leeway) -> list[RowMark]:
    forgiven = set(others) if leeway.repeats else set()
    return ["repeat" if row in forgiven else mark for row in rows]


def _longest_rising(ranks: Sequence[int]) -> set[int]:
    """The places of a longest run that never falls; moving the rest would put all in order."""
    ends: list[int] = []
    before: list[int] = []
    for at, rank in enumerate(ranks):
        length = bisect_right(ends, rank, key=ranks.__getitem__)
        before.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [at]
    kept, at = set(), ends[-1] if ends else -1
    while at >= 0:
        kept.add(at)
        at = before[at]
    return kept


def _project(rows: Sequence[Row], columns: Sequence[int]) -> list[Row]:
    return [tuple(map(row.__getitem__, columns)) for row in rows]
