"""Finds the kinds of question on which a run does much worse than on the rest.

Sets of questions are integers with one bit per question, so that thousands of combinations can be
counted in the time that a page takes to load.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from sqlsight.metrics.significance import discovery_threshold, surplus_of_failures

FALSE_DISCOVERY_RATE = 0.05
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
    size: int
    failures: int
    p_value: float


def question_set(members: Iterable[object]) -> int:
    """From one truth value per question."""
    return int("0" + "".join("1" if member else "0" for member in members), 2)


def memberships(members: int, questions: int) -> bytes:
    """The reverse of `question_set`."""
    return f"{members:0{questions}b}".encode().replace(b"0", b"\0")


def question_sets(codes: Sequence[int], count: int) -> list[int]:
    """For each code below `count`, the questions that have it. A negative code is in no set."""
    sets = [bytearray(len(codes) // 8 + 1) for _ in range(count)]
    for bit, code in enumerate(reversed(codes)):
        if code >= 0:
            sets[code][bit >> 3] |= 1 << (bit & 7)
    return [int.from_bytes(members, "little") for members in sets]


def weak_slices(traits: Mapping[Trait, int], scored: int, failed: int) -> list[Slice]:
    """The surest first. Each still stands out once the questions of those before it are set aside."""
    population, all_failures = scored.bit_count(), failed.bit_count()
    p_value = cache(partial(surplus_of_failures, all_failures=all_failures, population=population))
    # Near a perfect score, no slice can be ten points worse without being several times worse.
    gap = min(SMALLEST_GAP, all_failures / max(population, 1))

    def is_much_worse(failures: int, size: int) -> bool:
        return failures >= size * (all_failures / population + gap) > 0

    tests, weak = 0, []
    for combination, members in _combinations(traits, scored):
        tests += 1
        size, failures = members.bit_count(), (members & failed).bit_count()
        if is_much_worse(failures, size):
            weak.append(Slice(combination, size, failures, p_value(failures, size)))

    threshold = discovery_threshold([it.p_value for it in weak], tests, FALSE_DISCOVERY_RATE)
    found: list[Slice] = []
    unexplained = scored
    for candidate in sorted(weak, key=lambda it: (it.p_value, -it.failures, len(it.traits))):
        if candidate.p_value > threshold or len(found) == MOST_SLICES:
            break
        members = unexplained
        for trait in candidate.traits:
            members &= traits[trait]
        size, failures = members.bit_count(), (members & failed).bit_count()
        if 2 * size >= candidate.size and is_much_worse(failures, size) and p_value(failures, size) < 0.05:
            found.append(candidate)
            unexplained &= ~members
    return found


def _combinations(traits: Mapping[Trait, int], scored: int) -> Iterator[tuple[tuple[Trait, ...], int]]:
    """Fewer traits first, and only those in which each trait narrows the set. Verdicts play no part."""
    usable = [(it, members) for it, members in traits.items() if members.bit_count() >= SMALLEST_SLICE]
    level: Sequence[tuple[int, ...]] = [()]
    budget = MOST_CANDIDATES
    for _ in range(MOST_TRAITS):
        deeper = []
        for positions in level:
            parent = scored
            for at in positions:
                parent &= usable[at][1]
            for at in range(positions[-1] + 1 if positions else 0, len(usable)):
                members = parent & usable[at][1]
                if members != parent and members.bit_count() >= SMALLEST_SLICE:
                    deeper.append((*positions, at))
                    yield tuple(usable[it][0] for it in deeper[-1]), members
            if (budget := budget - len(usable)) < 0:
                return
        level = deeper
