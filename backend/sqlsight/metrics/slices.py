"""Finds the kinds of question on which a run does much worse than on the rest. Sets are `question_sets`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import combinations
from math import sqrt
from operator import and_
from typing import NamedTuple

from sqlsight.metrics.significance import surplus_of_failures

FALSE_DISCOVERY_RATE = 0.05
TRAIT_LEVEL = 0.05
REMAINDER_LEVEL = 0.05
SMALLEST_SLICE = 10
SMALLEST_GAP = 0.1
MOST_TRAITS = 3
MOST_CANDIDATES = 200_000
MOST_SLICES = 10


class Trait(NamedTuple):
    facet: str
    label: str


class Slice(NamedTuple):
    traits: tuple[Trait, ...]
    """Its questions have all of them."""
    members: int
    size: int
    failures: int
    p_value: float


def weak_slices(
    traits: Mapping[Trait, int], scored: int, failed: int, shared_by: Mapping[int, int] | None = None
) -> list[Slice]:
    """The surest first. Each still stands out once the questions of those before it are set aside.

    `shared_by[n]` holds the questions that are one of n paraphrases, and so count for 1/n in every test.
    """
    if not failed:
        return []
    evidence = _Evidence(failed, shared_by or {1: scored})
    overall = failed.bit_count() / scored.bit_count()
    # Near a perfect score, no slice can be ten points worse without being several times worse.
    bar = overall + min(SMALLEST_GAP, overall)

    def is_much_worse(members: int) -> bool:
        return (members & failed).bit_count() >= members.bit_count() * bar > 0

    def having(combination: Iterable[Trait]) -> int:
        return reduce(and_, (traits[it] for it in combination), scored)

    def needs_every_trait(combination: tuple[Trait, ...]) -> bool:
        wider = (having(it) for it in combinations(combination, len(combination) - 1))
        return all(evidence.p_value(having(combination), within) < TRAIT_LEVEL for within in wider)

    tests, weak, everyone = Counter[int](), [], evidence.weigh(scored)
    for combination, members in _combinations(traits, scored):
        tests[len(combination)] += 1
        if is_much_worse(members):
            failures, passes = evidence.weigh(members)
            excess = (failures - (failures + passes) * overall) / sqrt(failures + passes or 1)
            weak.append(_Candidate(_surplus(failures, passes, *everyone), excess, combination))

    def corrected(candidate: _Candidate) -> float:
        """Each number of traits gets an equal share of the rate, or the many triples would drown the rest."""
        return candidate.p_value * tests[len(candidate.traits)] * len(tests)

    found: list[Slice] = []
    unexplained = scored
    for candidate in sorted(weak, key=lambda it: (corrected(it), -it.excess)):
        # Benjamini and Hochberg's bound, by rank among those reported: near-duplicates must not loosen it.
        if corrected(candidate) > FALSE_DISCOVERY_RATE * (len(found) + 1) or len(found) == MOST_SLICES:
            break
        members = having(candidate.traits)
        remainder = members & unexplained
        if (
            2 * remainder.bit_count() >= members.bit_count()
            and is_much_worse(remainder)
            and evidence.p_value(remainder, unexplained) < REMAINDER_LEVEL
            and needs_every_trait(candidate.traits)
        ):
            size, failures = members.bit_count(), (members & failed).bit_count()
            found.append(Slice(candidate.traits, members, size, failures, candidate.p_value))
            unexplained &= ~members
    return found


class _Candidate(NamedTuple):
    p_value: float
    excess: float
    """Orders those whose p-values are too small for a float, as they are in large datasets."""
    traits: tuple[Trait, ...]


class _Evidence(NamedTuple):
    failed: int
    shared_by: Mapping[int, int]

    def weigh(self, members: int) -> tuple[int, int]:
        """How many independent failures and passes they amount to."""
        failures = passes = 0.0
        for count, questions in self.shared_by.items():
            if alike := members & questions:
                wrong = (alike & self.failed).bit_count()
                failures += wrong / count
                passes += (alike.bit_count() - wrong) / count
        return round(failures), round(passes)

    def p_value(self, members: int, within: int) -> float:
        return _surplus(*self.weigh(members), *self.weigh(within))


@lru_cache(maxsize=4096)
def _surplus(failures: int, passes: int, all_failures: int, all_passes: int) -> float:
    return surplus_of_failures(failures, failures + passes, all_failures, all_failures + all_passes)


def _combinations(traits: Mapping[Trait, int], scored: int) -> Iterator[tuple[tuple[Trait, ...], int]]:
    """Fewer traits first, and only those in which each trait narrows the set. Verdicts play no part."""
    usable = [(it, members & scored) for it, members in traits.items()]
    usable = [(it, members) for it, members in usable if members.bit_count() >= SMALLEST_SLICE]
    level: Sequence[tuple[int, ...]] = [()]
    budget = MOST_CANDIDATES
    for _ in range(MOST_TRAITS):
        deeper = []
        for positions in level:
            parent = reduce(and_, (usable[at][1] for at in positions), scored)
            for at in range(positions[-1] + 1 if positions else 0, len(usable)):
                members = parent & usable[at][1]
                narrows = members != parent and (not positions or members != usable[at][1])
                if narrows and members.bit_count() >= SMALLEST_SLICE:
                    deeper.append((*positions, at))
                    yield tuple(usable[it][0] for it in deeper[-1]), members
            if (budget := budget - len(usable)) < 0:
                return
        level = deeper
