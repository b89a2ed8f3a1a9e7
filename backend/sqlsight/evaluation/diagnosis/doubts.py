"""The signs of a wrong gold that need no prediction: what it returns, and what it assumes of the data."""

from collections.abc import Iterator
from itertools import islice

from sqlsight.evaluation.diagnosis.contents import Contents, sought_strings
from sqlsight.records import Doubt, Verdict
from sqlsight.sql.differences.outline import Outline
from sqlsight.sql.differences.wording import listing, show
from sqlsight.sql.resolved import Term, terms_in

WEIGHTS = {
    "gold_error": 1.0,
    "misspelt_value": 0.7,
    "numbers_as_text": 0.6,
    "unrelated_join": 0.6,
    "missing_join_condition": 0.6,
    "idle_sort": 0.6,
    "absent_value": 0.3,
    "gold_tie": 0.25,
    "gold_empty": 0.2,
}
"""How far each sign alone raises suspicion. A fair question may have no answer, or name what is not there."""

_MOST_OF_A_KIND = 5
_ORDERING_TESTS = ("lt", "lte", "gt", "gte")


def verdict_doubts(verdict: Verdict) -> tuple[Doubt, ...]:
    if verdict.status == "gold_error":
        return (Doubt("gold_error", f"fails: {verdict.error}"),)
    messages = {"gold_empty": "returns no rows", "gold_tie": "has a LIMIT that cuts through tied rows"}
    return tuple(Doubt(flag, messages[flag]) for flag in verdict.flags if flag in messages)


def query_doubts(gold: Outline, contents: Contents) -> tuple[Doubt, ...]:
    found = (islice(sign(gold, contents), _MOST_OF_A_KIND) for sign in SIGNS)
    return tuple(dict.fromkeys(doubt for doubts in found for doubt in doubts))


def absent_values(gold: Outline, contents: Contents) -> Iterator[Doubt]:
    for column, value in sought_strings(gold):
        if contents.lacks(column, value):
            name, shown = contents.catalog.spelling[column], show(Term("value", value), contents.catalog)
            message = f"compares {name} with {shown}, which is not in that column"
            if (near := contents.other_spelling(column, value)) is None:
                yield Doubt("absent_value", message)
            else:
                near = show(Term("value", near), contents.catalog)
                yield Doubt("misspelt_value", f"{message}; {near} is")


def numbers_as_text(gold: Outline, contents: Contents) -> Iterator[Doubt]:
    """As text, 9 comes after 10."""
    extremes = (it for it in gold.terms if _is_total(it) and it.name in ("min", "max"))
    uses = {
        "sorts": [key.term for key in gold.order] + [it.args[0] for it in extremes],
        "compares": [it.args[0] for it in gold.tests if it.name in _ORDERING_TESTS],
    }
    verbs = {it.name: verb for verb, terms in uses.items() for it in terms if it.kind == "column"}
    for column, verb in verbs.items():
        if pair := contents.numbers_out_of_order(column):
            name, (smaller, larger) = contents.catalog.spelling[column], pair
            message = f"{verb} {name}, which holds numbers as text, so {smaller} counts as more than {larger}"
            yield Doubt("numbers_as_text", message)


def unrelated_joins(gold: Outline, contents: Contents) -> Iterator[Doubt]:
    catalog = contents.catalog
    for one, other in dict.fromkeys(gold.links):
        if not {one, other} <= catalog.position.keys() or catalog.tied_by_keys(one, other):
            continue
        joins = f"joins on {catalog.qualified(one)} = {catalog.qualified(other)}"
        if contents.share_nothing(one, other):
            yield Doubt("unrelated_join", f"{joins}, which have no value in common")
        elif catalog.keys_lead_elsewhere(one, other):
            yield Doubt("unrelated_join", f"{joins}, which no key relates")


def missing_join_conditions(gold: Outline, contents: Contents) -> Iterator[Doubt]:
    if names := listing(show(table, contents.catalog) for table in gold.unjoined):
        yield Doubt("missing_join_condition", f"joins {names} without a condition")


def idle_sorts(gold: Outline, contents: Contents) -> Iterator[Doubt]:
    """ORDER BY comes after the aggregate, so it cannot pick the rows that were meant to go into it."""
    compound = {select.next_branch for select in gold.selects}
    for select in gold.selects:
        terms = terms_in(select.outputs)
        windowed = terms_in(it for it in terms if it.node and it.node.key == "window")
        totals = [it for it in terms if _is_total(it) and it not in windowed]
        if totals and select.order and not select.group and select not in compound:
            total, key = (show(it, contents.catalog) for it in (totals[0], select.order[0].term))
            yield Doubt("idle_sort", f"sorts by {key} to no effect, since {total} has left one row")


def _is_total(term: Term) -> bool:
    """With two arguments, MIN and MAX are plain functions."""
    return term.kind == "aggregate" and (len(term.args) == 1 or term.name not in ("min", "max"))


SIGNS = (absent_values, numbers_as_text, unrelated_joins, missing_join_conditions, idle_sorts)
