"""Any columns, in any order."""

from sqlsight.checklist.draw import Draw, Test, require
from sqlsight.checklist.shapes import projection

_WIDEST = 6


def select_random_columns(draw: Draw) -> Test:
    width = len(draw.subject.fields)
    require(width > 1, "it needs two columns")
    return projection(draw.subject, draw.shown(min(_WIDEST, width - 1)))
