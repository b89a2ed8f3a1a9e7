"""Mistakes in which rows are kept."""

from collections.abc import Iterator
from functools import partial

from sqlsight.records import Difference
from sqlsight.sql.differences.pair import Pair
from sqlsight.sql.differences.wording import operation
from sqlsight.sql.resolved import MIRRORED, Term

# What models that predict no values write in their place. Some write 1, which is also an honest value.
_PLACEHOLDERS = ("'terminal'", "'value'", "'%terminal%'", "'%value%'")
_MISTAKEN_FOR_ONE = ("0", "2", "t", "f", "y", "n", "yes", "no", "true", "false")


def conditions(pair: Pair) -> Iterator[Difference]:
    changed, missing, extra = pair.align(pair.gold.tests, pair.prediction.tests, partial(_likeness, pair))
    for wanted, given in changed:
        yield from _changes(pair, wanted, _turned_like(pair, wanted, given))
    if guards := pair.show(*filter(_excludes_null, missing)):
        yield Difference("missing_null_check", f"does not require {guards}", guards, None)
    if guards := pair.show(*filter(_excludes_null, extra)):
        yield Difference("extra_null_check", f"also requires {guards}", None, guards)
    lacking, added = (
        pair.show(*(it for it in tests if not _excludes_null(it) and it not in outline.choices))
        for tests, outline in ((missing, pair.gold), (extra, pair.prediction))
    )
    if lacking and added:
        yield Difference(
            "wrong_condition", f"requires {added} where the gold requires {lacking}", lacking, added
        )
    elif lacking:
        yield Difference("missing_condition", f"does not require {lacking}", lacking, None)
    elif added:
        yield Difference("extra_condition", f"also requires {added}", None, added)


def connectors(pair: Pair) -> Iterator[Difference]:
    gold, prediction = pair.gold, pair.prediction
    if len(gold.tests) != len(prediction.tests) or len(gold.branches) != len(prediction.branches):
        return
    if bool(gold.alternatives) != bool(prediction.alternatives):
        wanted, given = ("OR", "AND") if gold.alternatives else ("AND", "OR")
        message = f"combines its conditions with {given} where the gold uses {wanted}"
        yield Difference("wrong_connector", message, wanted, given)
    elif (
        gold.alternatives
        and pair.texts(gold.tests) == pair.texts(prediction.tests)
        and pair.texts(gold.alternatives) != pair.texts(prediction.alternatives)
    ):
        wanted, given = (pair.show(*(it.trees or it.alternatives)) for it in (gold, prediction))
        message = f"combines its conditions as {given} where the gold has {wanted}"
        yield Difference("wrong_connector", message, wanted, given)


def _likeness(pair: Pair, wanted: Term, given: Term) -> float:
    """Two tests are versions of each other if they share a column or a value."""
    if _excludes_null(wanted) != _excludes_null(given) and wanted.name != given.name:
        return 0
    shared = pair.likeness(wanted, given)
    if wanted.name == given.name and (
        wanted.name == "exists" or _is_placeholder(pair, given.args[-1], wanted.args[-1], least_ones=2)
    ):
        shared += 0.1
    return shared and shared + (wanted.name == given.name) / 2


def _turned_like(pair: Pair, wanted: Term, given: Term) -> Term:
    """With its sides in the gold's order."""
    left, right = pair.text(given.args[0]), pair.text(given.args[-1])
    if given.name in MIRRORED and left != right == pair.text(wanted.args[0]):
        return Term("test", MIRRORED[given.name], given.args[::-1])
    return given


def _changes(pair: Pair, wanted: Term, given: Term) -> Iterator[Difference]:
    yield from pair.changes(wanted.args[0], given.args[0], "filters on")
    if (bound := _count_bound(wanted)) and bound == _count_bound(given):
        return
    if (wanted.name, wanted.negated) != (given.name, given.negated):
        message = f"requires {pair.show(given)} where the gold requires {pair.show(wanted)}"
        yield Difference("wrong_operator", message, operation(wanted), operation(given))
    if len(wanted.args) < 2 or len(given.args) < 2:
        return
    one, other = wanted.args[1], given.args[1]
    verb = f"compares {pair.show(given.args[0])} with"
    if other.kind != "value" and one.kind != "value":
        yield from pair.changes(one, other, verb)
    elif pair.text(one).strip("'") != pair.text(other).strip("'"):
        kind = "placeholder_value" if _is_placeholder(pair, other, one) else "wrong_value"
        if one.kind == other.kind and one.name.casefold() == other.name.casefold():
            kind = "value_case"
        message = f"{verb} {pair.show(other)} where the gold uses {pair.show(one)}"
        yield Difference(kind, message, pair.show(one), pair.show(other))


def _count_bound(test: Term) -> tuple[str, int] | None:
    """For a count, more than 1 is at least 2."""
    left, right = test.args[0], test.args[-1]
    step = {"gt": 1, "gte": 0, "lt": -1, "lte": 0}.get(test.name)
    if left.name != "count" or step is None or not right.name.isdecimal():
        return None
    return test.name[:2], int(right.name) + step


def _excludes_null(test: Term) -> bool:
    return test.name == "is" and test.negated and test.args[-1].name == "null"


def _is_placeholder(pair: Pair, given: Term, wanted: Term, least_ones: int = 1) -> bool:
    """A 1 is, if the query compares with no other value, and it is no near miss of a number or a flag."""
    if given.name != "1" or given.node:
        return given.name in _PLACEHOLDERS
    values = [it.args[-1].name for it in pair.prediction.tests if it.args[-1].kind == "value"]
    if not set(values) <= {"1", *_PLACEHOLDERS} or len(values) < least_ones:
        return False
    return wanted.name.strip("'").lower() not in _MISTAKEN_FOR_ONE
