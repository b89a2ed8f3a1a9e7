"""The different values of one column."""

from sqlsight.checklist.draw import Draw, Test
from sqlsight.checklist.shapes import distinct, repeating


def distinct_one(draw: Draw) -> Test:
    return distinct(draw.subject, [repeating(draw)], [])
