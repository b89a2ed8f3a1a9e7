"""The values that go with both of two conditions, with either, or with one only."""

import numpy as np

from sqlsight.checklist.conditions import any_condition, has_value, scope, some_row
from sqlsight.checklist.draw import Draw, Test, require, require_result

_OPERATIONS = {
    "UNION": (np.logical_or, "in a row where {} or in a row where {}"),
    "INTERSECT": (np.logical_and, "both in a row where {} and in a row where {}"),
    "EXCEPT": (np.greater, "in a row where {} but in no row where {}"),
}


def set_operation(draw: Draw) -> Test:
    table, operation = draw.subject, draw.in_turn(tuple(_OPERATIONS))
    field = draw.field(
        lambda it: it.is_label and it.kind not in ("number", "boolean", "date"), "a column of names"
    )
    one = any_condition(draw, field)
    if one.field.is_group and draw.in_turn((True, False)):
        other = has_value(one.field, some_row(draw, one.field))
    else:
        other = any_condition(draw, field, one.field)
    first, second = scope([field], [one]), scope([field], [other])
    left, right = (
        np.bincount(field.codes[it.rows], minlength=len(field.column.values)) > 0 for it in (first, second)
    )
    combine, wording = _OPERATIONS[operation]
    count = int(combine(left, right).sum())
    require_result(count, [field])
    sides = (left,) if operation == "EXCEPT" else (left, right)
    require(all(count != side.sum() for side in sides), "one side alone always gives the answer")
    select = f"SELECT {field.sql} FROM {table.sql}"
    return Test(
        f"List the different values of {field.words} in {table.the} "
        f"that appear {wording.format(one.words, other.words)}.{first.proviso or second.proviso}",
        f"{select}{first.where} {operation} {select}{second.where}",
    )
