"""Missing values: finding them, counting them, and keeping them where `!=` would not."""

from sqlsight.checklist.conditions import Condition, has_value, some_row
from sqlsight.checklist.draw import Draw, Test, require
from sqlsight.checklist.fields import Field
from sqlsight.checklist.shapes import row_count, selection


def nulls(draw: Draw) -> Test:
    field = draw.field(_has_gaps, "a column in which some values are missing")
    condition = draw.in_turn((_missing, _missing, _present, _missing_or_other))(draw, field)
    if draw.in_turn((True, False)):
        return row_count(draw.subject, condition)
    return selection(draw.subject, condition, draw.shown(2, field))


def _has_gaps(field: Field) -> bool:
    """An empty text beside the NULLs would make "missing" mean two things."""
    column = field.column
    return bool(column.missing and len(column.values) and column.value(0) != "")


def _missing(draw: Draw, field: Field) -> Condition:
    return Condition(field, f"{field.sql} IS NULL", f"{field.the} is missing", field.codes < 0)


def _present(draw: Draw, field: Field) -> Condition:
    return Condition(field, f"{field.sql} IS NOT NULL", f"{field.the} is not missing", field.codes >= 0)


def _missing_or_other(draw: Draw, field: Field) -> Condition:
    require(field.is_group, "it needs a category with missing values")
    code = some_row(draw, field)
    other = has_value(field, code, "!=")
    return Condition(
        field,
        f"{field.sql} IS NULL OR {other.sql}",
        f"{field.the} is either missing or something other than {field.spoken(field.column.value(code))}",
        field.codes != code,
    )
