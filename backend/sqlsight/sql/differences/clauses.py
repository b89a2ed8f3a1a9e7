"""Mistakes in how rows are grouped, sorted, cut and combined."""

from collections.abc import Iterator

from sqlsight.records import Difference
from sqlsight.sql.differences.outline import Outline
from sqlsight.sql.differences.pair import Pair
from sqlsight.sql.differences.wording import listing
from sqlsight.sql.resolved import Term


def grouping(pair: Pair) -> Iterator[Difference]:
    wanted, given = pair.show(*pair.gold.group), pair.show(*pair.prediction.group)
    keys = [set(map(pair.text, it.group)) for it in (pair.gold, pair.prediction)]
    if wanted and not given:
        yield Difference("missing_group_by", f"does not group by {wanted}", wanted, None)
    elif given and not wanted:
        yield Difference("extra_group_by", f"groups by {given}, and the gold does not group", None, given)
    elif wanted.lower() != given.lower() and keys[0] != keys[1]:
        message = f"groups by {given} where the gold groups by {wanted}"
        yield Difference("wrong_grouping", message, wanted, given)


def sorting(pair: Pair) -> Iterator[Difference]:
    wanted, given = (it.order + it.extremes for it in (pair.gold, pair.prediction))
    of_gold, of_prediction = (pair.show(*(key.term for key in keys)) for keys in (wanted, given))
    if wanted and not given:
        yield Difference("missing_order_by", f"does not sort by {of_gold}", of_gold, None)
    elif given and not wanted:
        yield Difference(
            "extra_order_by", f"sorts by {of_prediction}, and the gold does not sort", None, of_prediction
        )
    for one, other in zip(wanted, given, strict=False):
        changes = list(pair.changes(one.term, other.term, "sorts by"))
        yield from changes
        if one.descending != other.descending and not changes:
            ways = ("descending", "ascending") if one.descending else ("ascending", "descending")
            yield Difference(
                "sort_direction", f"sorts by {pair.show(other.term)} {ways[1]}, not {ways[0]}", *ways
            )


def limit(pair: Pair) -> Iterator[Difference]:
    wanted, given = _limits(pair, pair.gold), _limits(pair, pair.prediction)
    if wanted and not given:
        yield Difference("missing_limit", f"returns every row where the gold has {wanted}", wanted, None)
    elif given and not wanted:
        yield Difference("extra_limit", f"has {given} where the gold returns every row", None, given)
    elif wanted != given:
        yield Difference("wrong_limit", f"has {given} where the gold has {wanted}", wanted, given)
    elif pair.gold.extremes and not pair.prediction.extremes:
        yield Difference("tied_rows", "keeps one top row where the gold keeps all that tie")
    elif pair.prediction.extremes and not pair.gold.extremes:
        yield Difference("tied_rows", "keeps all the top rows that tie where the gold keeps one")


def set_operations(pair: Pair) -> Iterator[Difference]:
    wanted, given = (
        listing(it.set_operator.upper() for it in outline.branches if it.set_operator)
        for outline in (pair.gold, pair.prediction)
    )
    if wanted != given:
        message = f"uses {given or 'one query'} where the gold uses {wanted or 'one query'}"
        yield Difference("set_operation", message, wanted or None, given or None)


def nesting(pair: Pair) -> Iterator[Difference]:
    wanted, given = (it.subqueries - len(it.extremes) > 0 for it in (pair.gold, pair.prediction))
    if wanted and not given:
        yield Difference("missing_subquery", "has no subquery where the gold has one")
    elif given and not wanted:
        yield Difference("extra_subquery", "has a subquery where the gold has none")


def distinct(pair: Pair) -> Iterator[Difference]:
    if pair.gold.distinct and not pair.prediction.distinct:
        yield Difference("missing_distinct", "keeps the duplicates that the gold drops with DISTINCT")
    elif pair.prediction.distinct and not pair.gold.distinct:
        yield Difference("extra_distinct", "drops duplicates with DISTINCT, which the gold keeps")


def _limits(pair: Pair, outline: Outline) -> str:
    bounds = outline.bounds + [(Term("value", "1"),)] * len(outline.extremes)
    return listing(sorted("LIMIT " + " OFFSET ".join(map(pair.show, it)) for it in bounds))
