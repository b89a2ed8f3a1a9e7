"""A condition that takes a query of its own."""

import numpy as np

from sqlsight.checklist.aggregates import clearly_apart
from sqlsight.checklist.conditions import Condition, any_condition, scope
from sqlsight.checklist.draw import Draw, Test, require, require_result
from sqlsight.checklist.joins import any_join
from sqlsight.checklist.shapes import row_count, selection


def nested(draw: Draw) -> Test:
    forms = (_against_average, _at_extreme, _sharing_a_value)
    return draw.in_turn((*forms, _without_children) if draw.subject.links else forms)(draw)


def _against_average(draw: Draw) -> Test:
    table, field = draw.subject, draw.amount()
    nearest = field.numbers[abs(field.numbers - field.mean).argmin()]
    require(clearly_apart(nearest, field.mean), "a value is too near the average to be compared with it")
    sign, side = draw.in_turn(((">", "above"), ("<", "below")))
    average = "average of its known values" if field.column.missing else "overall average"
    condition = Condition(
        field,
        f"{field.sql} {sign} (SELECT AVG({field.sql}) FROM {table.sql})",
        f"{field.the} is {side} the {average}",
        field.rows_with(field.numbers > field.mean if sign == ">" else field.numbers < field.mean),
    )
    if draw.in_turn((True, False)):
        return row_count(table, condition)
    return selection(table, condition, draw.shown(2, field))


def _at_extreme(draw: Draw) -> Test:
    table, field = draw.subject, draw.measure()
    function, which = draw.in_turn((("MIN", "lowest"), ("MAX", "highest")))
    condition = Condition(
        field,
        f"{field.sql} = (SELECT {function}({field.sql}) FROM {table.sql})",
        f"{field.the} is the {which} in the table",
        field.codes == (0 if function == "MIN" else len(field.numbers) - 1),
    )
    return selection(table, condition, draw.shown(2, field))


def _sharing_a_value(draw: Draw) -> Test:
    table, group = draw.subject, draw.group()
    inner = any_condition(draw, group)
    rows = scope([group], [inner])
    seen = np.bincount(group.codes[rows.rows], minlength=len(group.column.values)) > 0
    require(not seen.all(), "every group has a row that meets the inner condition")
    sign, verb = draw.in_turn((("IN", "appear in at least one row"), ("NOT IN", "never appear in a row")))
    return Test(
        f"Take the values of {group.words} that {verb} where {inner.words}. "
        f"How many rows of {table.the} have one of those values?{scope([group]).proviso}",
        f"SELECT COUNT(*) FROM {table.sql} WHERE {group.sql} {sign} "
        f"(SELECT {group.sql} FROM {table.sql}{rows.where})",
    )


def _without_children(draw: Draw) -> Test:
    path = any_join(draw)
    label = path.parent_field(draw, label=True)
    require(not path.target.column.missing, "the linked key has missing values")
    used = path.link.parents_used
    require(used < path.parent.table.rows, "every row of the linked table is referred to")
    sign, how_many = draw.in_turn((("IN", "at least one row"), ("NOT IN", "no rows")))
    require_result(used if sign == "IN" else path.parent.table.rows - used, [label])
    key, target = path.child.field(path.link.column), path.parent.field(path.link.target)
    return Test(
        f"Show the {path.short(label)} of every {path.noun} that has {how_many} in {path.child.the}."
        f"{path.via}",
        f"SELECT {label.sql} FROM {path.parent.sql} WHERE {target.sql} {sign} "
        f"(SELECT {key.sql} FROM {path.child.sql}{scope([key]).where})",
    )
