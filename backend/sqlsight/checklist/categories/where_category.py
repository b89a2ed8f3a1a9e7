"""Rows that have, or do not have, a column's most frequent or rarest value."""

from itertools import product

import numpy as np

from sqlsight.checklist.conditions import has_value
from sqlsight.checklist.draw import Draw, Test
from sqlsight.checklist.shapes import selection

_FORMS = tuple(product((np.max, np.min), ("=", "!=")))


def where_category(draw: Draw) -> Test:
    field = draw.group()
    extreme, sign = draw.in_turn(_FORMS)
    counts = field.column.counts
    code = draw.random.choice(np.flatnonzero(counts == extreme(counts)).tolist())
    return selection(draw.subject, has_value(field, code, sign))
