"""Mistakes in what is returned."""

from collections.abc import Iterator

from sqlsight.records import Difference
from sqlsight.sql.differences.pair import Pair


def outputs(pair: Pair) -> Iterator[Difference]:
    # Any output may stand for any other, however little they share.
    changed, missing, extra = pair.align(
        pair.gold.outputs, pair.prediction.outputs, lambda *terms: 1 + pair.likeness(*terms)
    )
    for wanted, given in changed:
        yield from pair.changes(wanted, given, "returns")
    if names := pair.show(*missing):
        yield Difference("missing_column", f"does not return {names}", names, None)
    if names := pair.show(*extra):
        yield Difference("extra_column", f"also returns {names}", None, names)
    divides = all(any(term.name == "div" for term in it.terms) for it in (pair.gold, pair.prediction))
    if divides and pair.gold.divides_reals and not pair.prediction.divides_reals:
        yield Difference("integer_division", "divides without first converting to a real number")
