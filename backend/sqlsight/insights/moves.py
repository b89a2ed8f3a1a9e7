"""The slices and the mistakes in which one run differs from another, with false discoveries controlled."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlsight.insights.outcomes import mistake_title
from sqlsight.insights.traits import describe_traits
from sqlsight.metrics.question_sets import indexes_in
from sqlsight.metrics.significance import FEWEST_TESTABLE, discovery_threshold, mcnemar
from sqlsight.metrics.slices import FALSE_DISCOVERY_RATE, Trait

MOST_MOVES = 12
_NEAR_DUPLICATE = 0.8


class Move(NamedTuple):
    trait: Trait
    title: str
    questions: int
    """Those that are compared: the slice's, or for a mistake all of them."""
    before: int
    """The baseline's failures in the slice, or with the mistake."""
    after: int
    gone: int
    """Of `before`, those that are not among `after`. In a slice, these are the fixed ones."""
    new: int
    p_value: float
    significant: bool
    """Whether it stands after allowing for how many were tried."""


class _Sets(NamedTuple):
    title: str
    questions: int
    before: int
    after: int


def moved_slices(
    traits: Mapping[Trait, int], shared: int, before: int, after: int, paraphrase_of: Sequence[int]
) -> list[Move]:
    """`before` and `after` are each run's failures among the `shared` questions."""
    slices = {
        trait: _Sets(describe_traits([trait]), members & shared, members & before, members & after)
        for trait, members in traits.items()
        if members & shared != shared
    }
    trend = after.bit_count() - before.bit_count()
    moves = _tested(slices, paraphrase_of)
    # A real move against the trend is the one that the overall score hides.
    moves.sort(key=lambda it: not (it.significant and (it.after - it.before) * trend < 0))
    distinct: list[Move] = []
    for move in moves:
        own = slices[move.trait].questions
        others = (slices[it.trait].questions for it in distinct)
        if all((own & it).bit_count() < _NEAR_DUPLICATE * (own | it).bit_count() for it in others):
            distinct.append(move)
        if len(distinct) == MOST_MOVES:
            break
    return distinct


def moved_mistakes(
    before: Mapping[Trait, int], after: Mapping[Trait, int], shared: int, paraphrase_of: Sequence[int]
) -> list[Move]:
    mistakes = {
        it: _Sets(mistake_title(it), shared, before.get(it, 0) & shared, after.get(it, 0) & shared)
        for it in sorted({*before, *after})
    }
    return _tested(mistakes, paraphrase_of)[:MOST_MOVES]


def _tested(candidates: Mapping[Trait, _Sets], paraphrase_of: Sequence[int]) -> list[Move]:
    """Those whose count of failures changed, the surest first."""

    def independent(members: int) -> int:
        """Paraphrases tend to move together, so each family counts once as evidence."""
        return len({paraphrase_of[index] for index in indexes_in(members, len(paraphrase_of))})

    moves, tests = [], 0
    for trait, (title, questions, before, after) in candidates.items():
        gone, new = before & ~after, after & ~before
        evidence = independent(gone), independent(new)
        # A test that could never succeed is no chance of a false discovery.
        tests += sum(evidence) >= FEWEST_TESTABLE
        if net := gone.bit_count() - new.bit_count():
            p_value = mcnemar(*evidence) if net * (evidence[0] - evidence[1]) > 0 else 1.0
            counts = (it.bit_count() for it in (questions, before, after, gone, new))
            moves.append(Move._make((trait, title, *counts, p_value, False)))
    small = [move.p_value for move in moves if move.p_value <= FALSE_DISCOVERY_RATE]
    threshold = discovery_threshold(small, tests, FALSE_DISCOVERY_RATE)
    moves.sort(key=lambda it: (it.p_value, -abs(it.after - it.before)))
    return [move._replace(significant=move.p_value <= threshold) for move in moves]
