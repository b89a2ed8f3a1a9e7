"""Mistakes in how rows are grouped, cut and combined."""

from collections.abc import Iterator

from sqlsight.records import Difference
from sqlsight.sql.differences.outline import Outline
from sqlsight.sql.differences.pair import Pair
from sqlsight.sql.differences.wording import listing
from sqlsight.sql.resolved import Select, Term


def grouping(pair: Pair) -> Iterator[Difference]:
    wanted, given = pair.show(*pair.gold.group), pair.show(*pair.prediction.group)
    if wanted and not given:
        yield Difference("missing_group_by", f"does not group by {wanted}", wanted, None)
    elif given and not wanted:
        yield Difference("extra_group_by", f"groups by {given}, and the gold does not group", None, given)
    elif pair.texts(pair.gold.group) != pair.texts(pair.prediction.group) and (
        names := pair.told_apart(pair.gold.group, pair.prediction.group)
    ):
        yield Difference(
            "wrong_grouping", f"groups by {names[1]} where the gold groups by {names[0]}", *names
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
        listing(it.set_operator.upper() for it in outline.selects if it.set_operator)
        for outline in (pair.gold, pair.prediction)
    )
    if wanted != given:
        message = f"uses {given or 'one query'} where the gold uses {wanted or 'one query'}"
        yield Difference("set_operation", message, wanted or None, given or None)
    elif "EXCEPT" in wanted:
        of_gold, of_prediction = _subtractions(pair, pair.gold), _subtractions(pair, pair.prediction)
        if any(sides[::-1] in of_prediction for sides in of_gold - of_prediction):
            yield Difference("set_operation", "has the two sides of EXCEPT the other way round")


def nesting(pair: Pair) -> Iterator[Difference]:
    wanted, given = (it.subqueries - len(it.extremes) > 0 for it in (pair.gold, pair.prediction))
    if wanted and not given:
        yield Difference("missing_subquery", "has no subquery where the gold has one")
    elif given and not wanted:
        yield Difference("extra_subquery", "has a subquery where the gold has none")


def distinct(pair: Pair) -> Iterator[Difference]:
    if pair.gold.distinct - pair.prediction.distinct:
        yield Difference("missing_distinct", "keeps the duplicates that the gold drops with DISTINCT")
    elif pair.prediction.distinct - pair.gold.distinct:
        yield Difference("extra_distinct", "drops duplicates with DISTINCT, which the gold keeps")


def _subtractions(pair: Pair, outline: Outline) -> set[tuple[frozenset[str], ...]]:
    def side(select: Select) -> frozenset[str]:
        terms = select.outputs + select.sources + select.where.tests + select.having.tests
        return pair.texts(map(outline.spell, terms))

    selects = outline.selects
    return {
        (side(it), side(it.next_branch)) for it in selects if it.next_branch and it.set_operator == "except"
    }


def _limits(pair: Pair, outline: Outline) -> str:
    bounds = outline.bounds + [(Term("value", "1"),)] * len(outline.extremes)
    return listing(sorted("LIMIT " + " OFFSET ".join(map(pair.show, it)) for it in bounds))
