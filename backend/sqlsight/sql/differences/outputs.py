"""Mistakes in what is returned."""

from collections.abc import Iterator

from sqlsight.records import Difference
from sqlsight.sql.differences.pair import Pair
from sqlsight.sql.resolved import Term


def outputs(pair: Pair) -> Iterator[Difference]:
    for wanted, given in _differing_branches(pair):
        yield from _changes(pair, wanted, given)


def division(pair: Pair) -> Iterator[Difference]:
    wanted, given = pair.gold.divisions, pair.prediction.divisions
    if given.count(True) < wanted.count(True) and given.count(False) > wanted.count(False):
        yield Difference("integer_division", "divides without first converting to a real number")


def _differing_branches(pair: Pair) -> Iterator[tuple[list[Term], list[Term]]]:
    """The sides of a set operation may come in any order."""
    wanted, given = pair.gold.branches, pair.prediction.branches
    if len(wanted) != len(given) or len(wanted) == 1:
        return zip(wanted[:1], given[:1], strict=True)
    missing, extra = [], list(given)
    texts = [pair.texts(branch) for branch in given]
    for branch in wanted:
        if (text := pair.texts(branch)) in texts:
            at = texts.index(text)
            del texts[at], extra[at]
        else:
            missing.append(branch)
    return zip(missing, extra, strict=True)


def _changes(pair: Pair, of_gold: list[Term], of_prediction: list[Term]) -> Iterator[Difference]:
    # Any output may stand for any other, however little they share.
    changed, missing, extra = pair.align(of_gold, of_prediction, lambda *terms: 1 + pair.likeness(*terms))
    for wanted, given in changed:
        yield from pair.changes(wanted, given, "returns")
    if names := pair.show(*missing):
        yield Difference("missing_column", f"does not return {names}", names, None)
    if names := pair.show(*extra):
        yield Difference("extra_column", f"also returns {names}", None, names)
