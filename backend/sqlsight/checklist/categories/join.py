"""Two tables along a foreign key: shown side by side, filtered by one, or counted for each parent."""

from sqlsight.checklist.conditions import can_filter, condition_on
from sqlsight.checklist.draw import Draw, Test, require, require_result
from sqlsight.checklist.fields import Field, spoken_list
from sqlsight.checklist.joins import Join, any_join


def join(draw: Draw) -> Test:
    path = any_join(draw)
    return draw.in_turn((_side_by_side, _by_parent, _by_parent, _count_each))(draw, path)


def _own_field(draw: Draw, path: Join) -> Field:
    keys = [link.column for link in path.child.links]
    field = draw.field(lambda it: it.is_label and it.column not in keys, "linked tables with more than keys")
    return field.qualified(path.link.child)


def _side_by_side(draw: Draw, path: Join) -> Test:
    own, other = _own_field(draw, path), path.from_child(path.parent_field(draw))
    require_result(path.link.matched, [own, other])
    return Test(
        f"For each row in {path.child.the}, show its {own.noun} and {other.the}.{path.via}{path.unmatched}",
        f"SELECT {own.sql}, {other.sql} FROM {path.child.sql} {path.sql}",
    )


def _by_parent(draw: Draw, path: Join) -> Test:
    other = path.from_child(path.parent_field(draw))
    require(can_filter(other), "the linked tables have no column to filter on")
    condition = condition_on(draw, other)
    source = f"FROM {path.child.sql} {path.sql} WHERE {condition.sql}"
    whose = f"whose {condition.words.removeprefix('its ')}"
    if draw.in_turn((True, False, False)):
        return Test(
            f"How many rows are there in {path.child.the} {whose}?{path.via}", f"SELECT COUNT(*) {source}"
        )
    own = _own_field(draw, path)
    require_result(condition.size, [own])
    return Test(
        f"Show {spoken_list([own])} of every row in {path.child.the} {whose}.{path.via}",
        f"SELECT {own.sql} {source}",
    )


def _count_each(draw: Draw, path: Join) -> Test:
    label = path.parent_field(draw, label=True)
    used = path.link.parents_used
    require(used < path.link.matched, "no two rows share a parent")
    require_result(path.parent.table.rows, [label, path.key])
    kind, rest = "JOIN", ""
    if used < path.parent.table.rows:
        kind, rest = "JOIN", " Leave out those with none."
        if not path.target.column.missing and draw.in_turn((False, True)):
            kind, rest = "LEFT JOIN", " Include those with none, with a count of 0."
    return Test(
        f"For each {path.noun}, show its {path.short(label)} and how many rows it has "
        f"in {path.child.the}.{path.via}{rest}",
        f"SELECT {label.qualified(path.link.parent).sql}, COUNT({path.key.sql}) FROM {path.parent.sql} "
        f"{kind} {path.child.sql} ON {path.key.sql} = {path.target.sql} GROUP BY {path.target.sql}",
    )
