"""The groups whose figure passes a threshold, which some do and some do not."""

from sqlsight.checklist.aggregates import any_aggregate, clearly_apart
from sqlsight.checklist.conditions import COMPARISONS, rounded, scope
from sqlsight.checklist.draw import Draw, Test, require, require_result

_NO_THRESHOLD = "no round threshold separates its groups"
_COUNTS = {">": "more than", "<": "fewer than", ">=": "at least", "<=": "at most"}


def having(draw: Draw) -> Test:
    table, group, figure = draw.subject, draw.group(), any_aggregate(draw)
    rows = scope([group, *figure.fields])
    figures = figure.by_group(group, rows.rows)
    require(figures[0] < figures[-1], _NO_THRESHOLD)
    sign, at = draw.in_turn(tuple(_COUNTS)), draw.random.randrange(1, len(figures))
    middle = float(figures[at - 1] + figures[at]) / 2
    limit = rounded(middle, 2) if figure.fields else int(rounded(round(middle), 2))
    if figure.fields:
        require(clearly_apart(figures[abs(figures - limit).argmin()], limit), _NO_THRESHOLD)
    compare, verb = COMPARISONS[sign]
    kept = int(compare(figures, limit).sum())
    require(0 < kept < len(figures), _NO_THRESHOLD)
    require_result(kept, [group])
    test = f"whose {figure.words} {verb} {limit}"
    if not figure.fields:
        test = f"that appears in {_COUNTS[sign]} {'one row' if limit == 1 else f'{limit} rows'}"
    return Test(
        f"List each {group.noun} in {table.the} {test}.{rows.proviso}",
        f"SELECT {group.sql} FROM {table.sql}{rows.where} "
        f"GROUP BY {group.sql} HAVING {figure.sql} {sign} {limit}",
    )
