"""Whole rows in order; or two columns, where whole rows have no single right order."""

from sqlsight.checklist.draw import Draw, Test, UnfitError
from sqlsight.checklist.shapes import NOTHING_TO_SORT, ordering, sort_key


def order_by(draw: Draw) -> Test:
    by = sort_key(draw)
    try:
        return ordering(draw, by, None, [])
    except UnfitError:
        if not any(it.is_sortable and it is not by for it in draw.subject.fields):
            raise
        return ordering(draw, by, [by, draw.field(lambda it: it.is_sortable, NOTHING_TO_SORT, by)], [])
