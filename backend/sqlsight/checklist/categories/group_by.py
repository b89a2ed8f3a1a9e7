"""A figure for each value of a column, or for each pair of values of two."""

from sqlsight.checklist.aggregates import any_aggregate, count_distinct
from sqlsight.checklist.conditions import scope
from sqlsight.checklist.draw import Draw, Test, names, require, require_result


def group_by(draw: Draw) -> Test:
    table, groups = draw.subject, [draw.group()]
    what = groups[0].noun
    if draw.in_turn((False, False, False, True)):
        groups.append(draw.group(*groups))
        what = f"combination of {groups[0].words} and {groups[1].words}"
    figure = any_aggregate(draw)
    rows = scope([*groups, *figure.fields])
    count = count_distinct(groups, rows.rows)
    require(1 < count < rows.size, "its rows fall into one group, or each into its own")
    require_result(count, [*groups, groups[0]])
    return Test(
        f"Show each {what} in {table.the} with its {figure.words}.{rows.proviso}",
        f"SELECT {names(groups)}, {figure.sql} FROM {table.sql}{rows.where} GROUP BY {names(groups)}",
    )
