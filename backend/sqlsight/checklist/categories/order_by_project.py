"""One column in its own order, or some columns in the order of another."""

from sqlsight.checklist.draw import Draw, Test
from sqlsight.checklist.shapes import ordering, sort_key


def order_by_project(draw: Draw) -> Test:
    by = sort_key(draw)
    return ordering(draw, by, [by] if draw.in_turn((True, False)) else draw.shown(2, by), [])
