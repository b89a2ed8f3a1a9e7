"""The different values of a column among the rows that meet a condition."""

from sqlsight.checklist.conditions import any_condition
from sqlsight.checklist.draw import Draw, Test
from sqlsight.checklist.shapes import distinct, repeating


def distinct_where(draw: Draw) -> Test:
    field = repeating(draw)
    return distinct(draw.subject, [field], [any_condition(draw, field)])
