"""Two things that each go with several of the other: through a linking table, or as two columns of one."""

from itertools import permutations

import numpy as np

from sqlsight.checklist.aggregates import combinations, count_distinct, distinct_numbers
from sqlsight.checklist.conditions import can_filter, condition_on, scope
from sqlsight.checklist.draw import Draw, Test, require, require_result
from sqlsight.checklist.joins import Join

_NOT_MANY = "it needs a linking table, or two categories whose values each go with several of the other's"


def many_to_many(draw: Draw) -> Test:
    table = draw.subject
    pairs = [pair for pair in permutations(table.links, 2) if pair[0].parent is not pair[1].parent]
    if not pairs:
        return _within_table(draw)
    near, far = (Join(table, link) for link in draw.random.choice(pairs))
    require((near.matched & far.matched).any(), "its queries return no rows")
    return draw.in_turn((_pairs, _linked_to, _linked_to, _count_linked))(draw, near, far)


def _source(near: Join, far: Join) -> str:
    return f"FROM {near.child.sql} {near.sql} {far.sql}"


def _via(near: Join, far: Join) -> str:
    if not (near.via or far.via):
        return ""
    return f" Match them on its {near.key.words} and {far.key.words} columns."


def _pairs(draw: Draw, near: Join, far: Join) -> Test:
    one, other = (path.from_child(path.parent_field(draw, label=True)) for path in (near, far))
    rows = near.matched & far.matched
    require_result(int(rows.sum()), [one, other])
    unmatched = "" if rows.all() else " Leave out rows that lack either."
    return Test(
        f"For each row in {near.child.the}, show {one.the} and {other.the}.{_via(near, far)}{unmatched}",
        f"SELECT {one.sql}, {other.sql} {_source(near, far)}",
    )


def _linked_to(draw: Draw, near: Join, far: Join) -> Test:
    label, other = (
        near.from_child(near.parent_field(draw, label=True)),
        far.from_child(far.parent_field(draw)),
    )
    require(can_filter(other), "the linked tables have no column to filter on")
    condition = condition_on(draw, other)
    require_result(count_distinct([label], condition.rows & near.matched), [label])
    return Test(
        f"List the {label.words} of every {near.noun} that {near.child.the} links to any {far.noun} "
        f"whose {condition.words.removeprefix(f'{other.owner} ')}, without repeats.{_via(near, far)}",
        f"SELECT DISTINCT {label.sql} {_source(near, far)} WHERE {condition.sql}",
    )


def _count_linked(draw: Draw, near: Join, far: Join) -> Test:
    label = near.from_child(near.parent_field(draw, label=True))
    require_result(count_distinct([near.key], near.matched & far.matched), [label, far.key])
    return Test(
        f"For each {near.noun} that {near.child.the} links to at least one {far.noun}, "
        f"show its {label.words} and how many different rows of {far.parent.the} it is linked to."
        f"{_via(near, far)}",
        f"SELECT {label.sql}, COUNT(DISTINCT {far.target.sql}) {_source(near, far)} "
        f"GROUP BY {near.target.sql}",
    )


def _within_table(draw: Draw) -> Test:
    table = draw.subject
    groups = [field for field in table.fields if field.is_group]
    require(len(groups) > 1, _NOT_MANY)
    one, other = draw.random.sample(groups, 2)
    rows = scope([one, other])
    pairs = distinct_numbers(combinations([one, other], rows.rows))
    firsts, seconds = np.divmod(pairs, len(other.column.values) + 1)
    partners, others = np.unique(firsts, return_counts=True)[1], len(np.unique(seconds))
    require(len(pairs) > max(len(partners), others), _NOT_MANY)
    require_result(len(partners), [one, other])
    count, source = f"COUNT(DISTINCT {other.sql})", f"FROM {table.sql}{rows.where}"
    if draw.in_turn(("all", "all", "count")) == "all" and partners.min() < partners.max() == others:
        return Test(
            f"List each {one.noun} in {table.the} that appears together with every {other.noun}."
            f"{rows.proviso}",
            f"SELECT {one.sql} {source} GROUP BY {one.sql} HAVING {count} = (SELECT {count} {source})",
        )
    return Test(
        f"Show each {one.noun} in {table.the} with the number of different values of {other.words} "
        f"that it appears with.{rows.proviso}",
        f"SELECT {one.sql}, {count} {source} GROUP BY {one.sql}",
    )
