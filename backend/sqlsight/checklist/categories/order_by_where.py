"""The rows that meet a condition, in order."""

from sqlsight.checklist.conditions import any_condition
from sqlsight.checklist.draw import Draw, Test
from sqlsight.checklist.shapes import ordering, sort_key


def order_by_where(draw: Draw) -> Test:
    by = sort_key(draw)
    return ordering(draw, by, [*draw.shown(2, by), by], [any_condition(draw, by)])
