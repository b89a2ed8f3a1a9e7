"""Whether a predicted result is the gold's, with its columns in any order."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count
from time import monotonic
from typing import NamedTuple

from sqlsight.metrics.tolerance import merge_close_numbers
from sqlsight.records import Row

_Column = tuple[object, ...]


class Target(NamedTuple):
    """The rows that a right answer is made of. Those of one rank may come in any order."""

    rows: Sequence[Row]
    ranks: Sequence[int]
    """One per row."""
    places: Sequence[int]
    """The rank due at each place of an answer. Fewer than the rows where LIMIT cuts a tie."""

    @classmethod
    def unordered(cls, rows: Sequence[Row]) -> "Target":
        return cls(rows, [0] * len(rows), [0] * len(rows))

    @classmethod
    def ordered(cls, rows: Sequence[Row]) -> "Target":
        return cls(rows, range(len(rows)), range(len(rows)))


def matches(target: Target, rows: Sequence[Row], deadline: float) -> bool:
    """Whether some choice of the columns of `rows`, each used once, answers the target.

    Raises TimeoutError once `time.monotonic()` passes the deadline.
    """
    return answering_columns(target, rows, deadline) is not None


def answering_columns(target: Target, rows: Sequence[Row], deadline: float) -> list[int] | None:
    """That choice: for each of the target's columns, the place of one in `rows`."""
    if len(rows) != len(target.places):
        return None
    if not rows:
        return []
    wanted, given = target.ranks, target.places
    if (rows == target.rows and given == wanted) or _fits(_tally(given, rows), _tally(wanted, target.rows)):
        return list(range(len(rows[0])))
    if len(rows[0]) == len(target.rows[0]):
        # What a row holds does not depend on the order of columns, and tells most rows apart at once.
        wanted, given = _refine(wanted, given, map(_content, target.rows), map(_content, rows))
    of_target, of_rows = list(zip(*target.rows, strict=True)), list(zip(*rows, strict=True))
    pairs = _assign(of_target, of_rows, wanted, given, deadline)
    if pairs is None:
        return None
    chosen = dict(zip(_places((it for it, _ in pairs), of_target), (it for _, it in pairs), strict=True))
    return _places((chosen[at] for at in sorted(chosen)), of_rows)


def matches_closely(target: Target, rows: Sequence[Row], deadline: float) -> bool:
    """As `matches`, but blind to floating-point noise."""
    if len(rows) != len(target.places):
        return False
    if matches(target, rows, deadline):
        return True
    wanted, given = merge_close_numbers(target.rows, rows)
    return given is not rows and matches(target._replace(rows=wanted), given, deadline)


def _assign(
    unassigned: list[_Column],
    free: list[_Column],
    wanted: Sequence[int],
    given: Sequence[int],
    deadline: float,
) -> list[tuple[_Column, _Column]] | None:
    """Gives each gold column a predicted one.

    Rows are coloured by the columns assigned so far, and a column is only tried where its values fit
    within every colour. That leaves a choice, and so a search, only between columns that are symmetric.
    """
    pairs: list[tuple[_Column, _Column]] = []
    while unassigned:
        spare = Counter(free)
        distinct = list(spare)
        tallies = [_tally(given, column) for column in distinct]
        options = []
        for column in unassigned:
            _check(deadline)
            available = _tally(wanted, column)
            options.append(
                [it for it, tally in zip(distinct, tallies, strict=True) if _fits(tally, available)]
            )
            if not options[-1]:
                return None

        forced = {at: fitting[0] for at, fitting in enumerate(options) if len(fitting) == 1}
        if not forced:
            at = min(range(len(options)), key=lambda at: len(options[at]))
            rest = unassigned[:at] + unassigned[at + 1 :]
            for choice in options[at]:
                left = list((spare - Counter([choice])).elements())
                found = _assign(rest, left, *_refine(wanted, given, unassigned[at], choice), deadline)
                if found is not None:
                    return [*pairs, (unassigned[at], choice), *found]
            return None

        spare.subtract(forced.values())
        cells = zip(*(unassigned[at] for at in forced), strict=True), zip(*forced.values(), strict=True)
        wanted, given = _refine(wanted, given, *cells)
        if min(spare.values()) < 0 or not _fits(Counter(given), Counter(wanted)):
            return None
        pairs += ((unassigned[at], column) for at, column in forced.items())
        unassigned = [column for at, column in enumerate(unassigned) if at not in forced]
        free = list(spare.elements())
    return pairs


def _places(picked: Iterable[_Column], columns: Sequence[_Column]) -> list[int]:
    """Equal columns are taken from left to right."""
    free = defaultdict(list)
    for at in reversed(range(len(columns))):
        free[columns[at]].append(at)
    return [free[column].pop() for column in picked]


def _refine(
    wanted: Sequence[int], given: Sequence[int], of_wanted: Iterable[Hashable], of_given: Iterable[Hashable]
) -> tuple[list[int], list[int]]:
    """Splits the colours of both sides' rows by one more value each."""
    palette: dict[Hashable, int] = {}
    colours = count()
    return (
        list(map(palette.setdefault, zip(wanted, of_wanted, strict=True), colours)),
        list(map(palette.setdefault, zip(given, of_given, strict=True), colours)),
    )


def _tally(colours: Sequence[int], values: Iterable[Hashable]) -> Counter[Hashable]:
    return Counter(zip(colours, values, strict=True))


def _fits(tally: Counter[Hashable], available: Counter[Hashable]) -> bool:
    """`tally <= available`, several times faster where the two are equal."""
    return tally.items() <= available.items() or all(n <= available[key] for key, n in tally.items())


def _content(row: Row) -> int:
    return hash(tuple(sorted(map(hash, row))))


def _check(deadline: float) -> None:
    if monotonic() > deadline:
        raise TimeoutError
