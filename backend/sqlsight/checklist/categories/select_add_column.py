"""The first column, the first two, and so on: how wide a result can a model keep right?"""

from sqlsight.checklist.draw import Draw, Test, require
from sqlsight.checklist.shapes import projection

_WIDEST = 12


def select_add_column(draw: Draw) -> Test:
    fields = draw.subject.fields
    require(len(fields) > 1, "it needs two columns")
    return projection(draw.subject, fields[: 1 + draw.attempt % min(len(fields) - 1, _WIDEST)])
