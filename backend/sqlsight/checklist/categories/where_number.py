"""Each comparison with a column's minimum, mean and maximum."""

from sqlsight.checklist.conditions import COMPARISONS, compared_with, has_value, rounded
from sqlsight.checklist.draw import Draw, Test
from sqlsight.checklist.shapes import selection

# The others keep every row or none.
_POINTS = {
    "=": ("minimum", "maximum", "mean"),
    "!=": ("minimum", "maximum", "mean"),
    ">": ("minimum", "mean"),
    "<": ("maximum", "mean"),
    ">=": ("maximum", "mean"),
    "<=": ("minimum", "mean"),
}


def where_number(draw: Draw) -> Test:
    field, sign = draw.measure(), draw.in_turn(tuple(COMPARISONS))
    point = draw.in_turn(_POINTS[sign])
    if point == "mean":
        mean = round(field.mean) if sign in ("=", "!=") and field.column.is_integer else rounded(field.mean)
        return selection(draw.subject, compared_with(field, sign, mean))
    code = 0 if point == "minimum" else len(field.numbers) - 1
    return selection(draw.subject, has_value(field, code, sign))
