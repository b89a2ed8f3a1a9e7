"""Some columns of the rows that meet a condition, or two."""

from sqlsight.checklist.conditions import Condition, any_condition, can_filter, condition_on
from sqlsight.checklist.draw import Draw, Test, require
from sqlsight.checklist.shapes import selection


def where_project(draw: Draw) -> Test:
    joint = draw.in_turn((None, None, "AND", "OR"))
    if joint is None:
        condition = condition_on(draw, draw.field(can_filter, "a column to filter on"))
        return selection(draw.subject, condition, draw.shown(3, condition.field))
    one = any_condition(draw)
    other = any_condition(draw, one.field)
    rows = one.rows & other.rows if joint == "AND" else one.rows | other.rows
    both = Condition(
        one.field, f"{one.sql} {joint} {other.sql}", f"{one.words} {joint.lower()} {other.words}", rows
    )
    require(both.size not in (one.size, other.size), "one condition always implies the other")
    return selection(draw.subject, both, draw.shown(3, one.field, other.field))
