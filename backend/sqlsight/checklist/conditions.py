"""WHERE conditions, each in SQL, in words, and as the rows that it keeps."""

import operator
from collections.abc import Iterable, Sequence
from functools import reduce
from math import floor, log10
from typing import NamedTuple

import numpy as np

from sqlsight.checklist.draw import Draw, UnfitError, require
from sqlsight.checklist.english import series
from sqlsight.checklist.fields import Field
from sqlsight.sql.quoting import Value, literal, survives_as_literal
from sqlsight.tables.encoded import Mask

COMPARISONS = {
    "=": (operator.eq, "is"),
    "!=": (operator.ne, "is not"),
    ">": (operator.gt, "is greater than"),
    "<": (operator.lt, "is less than"),
    ">=": (operator.ge, "is at least"),
    "<=": (operator.le, "is at most"),
}
_UNSAYABLE = "its values are too long to quote in a question"


class Condition(NamedTuple):
    field: Field
    sql: str
    words: str
    rows: Mask

    @property
    def size(self) -> int:
        return int(np.count_nonzero(self.rows))


class Scope(NamedTuple):
    """The rows that a test is about."""

    where: str
    """With a space before it, or empty."""
    proviso: str
    """A further sentence that says what to do with missing values, with a space before it; or empty."""
    rows: Mask

    @property
    def size(self) -> int:
        return int(np.count_nonzero(self.rows))


def scope(known: Sequence[Field], conditions: Iterable[Condition] = ()) -> Scope:
    """People disagree on how NULL sorts and groups, so rows that lack a `known` field are left out."""
    conditions = list(conditions)
    rows = reduce(operator.and_, [it.rows for it in conditions], np.ones(len(known[0].codes), np.bool_))
    gapped = [it for it in dict.fromkeys(known) if it.column.missing and (it.codes[rows] < 0).any()]
    rows = reduce(operator.and_, [field.codes >= 0 for field in gapped], rows)
    require(rows.any(), "its queries return no rows")
    tests = [it.sql for it in conditions] + [f"{field.sql} IS NOT NULL" for field in gapped]
    return Scope(
        f" WHERE {' AND '.join(tests)}" if tests else "",
        f" Ignore rows where {series([it.the for it in gapped], 'or')} is missing." if gapped else "",
        rows,
    )


def _condition(field: Field, sign: str, value: Value, rows: Mask) -> Condition:
    verb = "is known and is not" if sign == "!=" and field.column.missing else COMPARISONS[sign][1]
    condition = Condition(
        field, f"{field.sql} {sign} {literal(value)}", f"{field.the} {verb} {field.spoken(value)}", rows
    )
    require(0 < condition.size < len(rows), "its conditions keep every row or none")
    return condition


def has_value(field: Field, code: int, sign: str = "=") -> Condition:
    value = field.sayable(code)
    if value is None:
        raise UnfitError(_UNSAYABLE)
    return _condition(field, sign, value, COMPARISONS[sign][0](field.codes, code) & (field.codes >= 0))


def compared_with(field: Field, sign: str, number: int | float) -> Condition:
    return _condition(field, sign, number, field.rows_with(COMPARISONS[sign][0](field.numbers, number)))


def rounded(number: float, digits: int = 3) -> int | float:
    """A threshold that a person might choose. Whole digits are kept up to a year's four."""
    places = digits - 1 - floor(log10(abs(number))) if number else 0
    near = round(number, places if abs(number) >= 10_000 else min(max(places, 0), 4))
    if float(near).is_integer():
        return int(near)
    require(survives_as_literal(near), _UNSAYABLE)
    return near


def some_row(draw: Draw, field: Field) -> int:
    """The code in a random row, so that frequent values come up more often."""
    require(field.column.filled, "its queries return no rows")
    return int(
        np.searchsorted(field.column.counts.cumsum(), draw.random.randrange(field.column.filled), "right")
    )


def threshold(draw: Draw, field: Field) -> int | float:
    code = some_row(draw, field)
    if draw.random.random() < 0.5:
        # Near an end as often as not, or no result would be small enough in a large table.
        code = draw.random.choice((code // 20, len(field.numbers) - 1 - code // 20))
    return rounded(field.numbers[code].item())


def can_filter(field: Field) -> bool:
    return field.is_measure or (field.is_label and field.kind not in ("number", "date"))


def condition_on(draw: Draw, field: Field) -> Condition:
    if field.is_measure:
        return compared_with(field, draw.in_turn((">", "<", ">=", "<=")), threshold(draw, field))
    return has_value(field, some_row(draw, field))


def any_condition(draw: Draw, *besides: Field) -> Condition:
    """On a category or a number, since one on a name or an identifier leaves too few rows to work with."""
    what = (
        "a further category, boolean or number column" if besides else "a category, boolean or number column"
    )
    return condition_on(draw, draw.field(lambda it: it.is_group or it.is_measure, what, *besides))
