"""Mistakes in how rows are sorted."""

from collections.abc import Iterator

from sqlsight.records import Difference
from sqlsight.sql.differences.pair import Pair
from sqlsight.sql.resolved import SortKey


def sorting(pair: Pair) -> Iterator[Difference]:
    yield from _directions(pair, pair.gold.window_order, pair.prediction.window_order, "orders a window by")
    wanted, given = (it.order + it.extremes for it in (pair.gold, pair.prediction))
    if not wanted and not given:
        return
    verb = "ranks by" if pair.prediction.extremes else "sorts by"
    changed, missing, extra = pair.align(
        [key.term for key in wanted], [key.term for key in given], lambda *terms: 1 + pair.likeness(*terms)
    )
    for one, other in changed:
        changes = list(pair.changes(one, other, verb))
        yield from changes
        if not changes:
            wanted = [key._replace(term=other) if key.term is one else key for key in wanted]
    yield from _directions(pair, wanted, given, verb)
    if names := pair.show(*missing):
        yield Difference("missing_order_by", f"does not sort by {names}", names, None)
    elif names := pair.show(*extra):
        message = f"also {verb} {names}" if wanted else f"{verb} {names}, and the gold does not sort"
        yield Difference("extra_order_by", message, None, names)
    elif not changed:
        yield from _precedence(pair)


def _directions(pair: Pair, wanted: list[SortKey], given: list[SortKey], verb: str) -> Iterator[Difference]:
    of_gold = {(pair.text(key.term), key.descending) for key in wanted}
    for term, descending in given:
        if (pair.text(term), not descending) in of_gold and (pair.text(term), descending) not in of_gold:
            ways = ("ascending", "descending") if descending else ("descending", "ascending")
            yield Difference("sort_direction", f"{verb} {pair.show(term)} {ways[1]}, not {ways[0]}", *ways)


def _precedence(pair: Pair) -> Iterator[Difference]:
    """The same keys in another order, which means nothing where they belong to several sorts."""
    if any(sum(bool(it.order) for it in side.selects) != 1 for side in (pair.gold, pair.prediction)):
        return
    for one, other in zip(pair.gold.order, pair.prediction.order, strict=False):
        if pair.text(one.term) != pair.text(other.term):
            wanted, given = pair.show(one.term), pair.show(other.term)
            yield Difference("wrong_column", f"sorts by {given} before {wanted}, not after", wanted, given)
            return
