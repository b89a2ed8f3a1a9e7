"""Dates: before and after a day, within a year or a month, first and last, by year, and two compared."""

from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sqlsight.checklist.conditions import Condition, scope, some_row
from sqlsight.checklist.draw import Draw, Test, UnfitError, require
from sqlsight.checklist.english import spoken_day
from sqlsight.checklist.fields import Field
from sqlsight.checklist.shapes import row_count, selection
from sqlsight.tables.cells.dates import MONTH_NAMES

_SIDES = {"<": ("before", pc.less), ">": ("after", pc.greater), ">=": ("on or after", pc.greater_equal)}


def dates(draw: Draw) -> Test:
    field = draw.field(_is_date, "a date column with several values")
    return draw.in_turn((_filtered, _filtered, _filtered, _filtered, _extreme, _by_year))(draw, field)


def _filtered(draw: Draw, field: Field) -> Test:
    condition = draw.in_turn((_beside_day, _within, _within, _between, _against_another))(draw, field)
    require(condition.size < len(condition.rows), "its conditions keep every row or none")
    if len(draw.subject.fields) == 1 or draw.in_turn((True, False)):
        return row_count(draw.subject, condition)
    return selection(draw.subject, condition, draw.shown(2, field))


def _is_date(field: Field) -> bool:
    return field.kind == "date" and field.varies


def _start(field: Field, length: int) -> pa.Array:
    return pc.utf8_slice_codeunits(field.column.values, 0, length)


def _day(field: Field) -> str:
    """A time of day would put 1 May at noon after 1 May."""
    return field.sql if field.column.mean_bytes == 10 else f"date({field.sql})"


def _some_day(draw: Draw, field: Field) -> str:
    try:
        return date.fromisoformat(field.column.value(some_row(draw, field))[:10]).isoformat()
    except ValueError:
        raise UnfitError("its dates are not real days") from None


def _beside_day(draw: Draw, field: Field) -> Condition:
    day, sign = _some_day(draw, field), draw.in_turn(tuple(_SIDES))
    side, compare = _SIDES[sign]
    rows = field.rows_with(compare(_start(field, 10), day))
    return Condition(field, f"{_day(field)} {sign} '{day}'", f"{field.the} is {side} {spoken_day(day)}", rows)


def _within(draw: Draw, field: Field) -> Condition:
    day = _some_day(draw, field)
    pattern, period, words = "%Y", day[:4], day[:4]
    if draw.in_turn(("year", "month")) == "month":
        pattern, period, words = "%Y-%m", day[:7], f"{MONTH_NAMES[int(day[5:7]) - 1]} {day[:4]}"
    rows = field.rows_with(pc.starts_with(field.column.values, period))
    return Condition(
        field, f"strftime('{pattern}', {field.sql}) = '{period}'", f"{field.the} is in {words}", rows
    )


def _between(draw: Draw, field: Field) -> Condition:
    first, last = sorted((_some_day(draw, field), _some_day(draw, field)))
    require(first < last, "its dates all fall on one day")
    days = _start(field, 10)
    return Condition(
        field,
        f"{_day(field)} BETWEEN '{first}' AND '{last}'",
        f"{field.the} is between {spoken_day(first)} and {spoken_day(last)}, both days included",
        field.rows_with(pc.and_(pc.greater_equal(days, first), pc.less_equal(days, last))),
    )


def _against_another(draw: Draw, field: Field) -> Condition:
    other = draw.field(_is_date, "two date columns", field)
    own, theirs = (_start(it, 10).take(pa.array(it.codes, mask=it.codes < 0)) for it in (field, other))
    return Condition(
        field,
        f"{_day(field)} > {_day(other)}",
        f"{field.the} falls on a later day than {other.the}",
        np.asarray(pc.greater(own, theirs).fill_null(False)),
    )


def _extreme(draw: Draw, field: Field) -> Test:
    require(field.is_sortable, "its dates are spelt in several ways")
    function, which = draw.in_turn((("MIN", "earliest"), ("MAX", "latest")))
    return Test(
        f"What is the {which} {field.noun} in {draw.subject.the}?",
        f"SELECT {function}({field.sql}) FROM {draw.subject.sql}",
    )


def _by_year(draw: Draw, field: Field) -> Test:
    """Only the count is asked for, because a year may be given as 2024 or as '2024'."""
    table = draw.subject
    require(len(pc.unique(_start(field, 4))) > 1, "its dates all fall in one year")
    return Test(
        f"In how many different calendar years does {field.the} fall in {table.the}?{scope([field]).proviso}",
        f"SELECT COUNT(DISTINCT strftime('%Y', {field.sql})) FROM {table.sql}",
    )
