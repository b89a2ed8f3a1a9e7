"""How far a measured accuracy can be trusted."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

_Z_95 = 1.959963984540054


def wilson_interval(right: int, scored: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which stays sensible for few questions and near 0 and 1."""
    if scored == 0:
        return 0.0, 1.0
    centre = right + _Z_95**2 / 2
    margin = _Z_95 * sqrt(right * (scored - right) / scored + _Z_95**2 / 4)
    total = scored + _Z_95**2
    return max(0.0, (centre - margin) / total), min(1.0, (centre + margin) / total)


class Accuracy(NamedTuple):
    right: int
    scored: int

    @classmethod
    def of(cls, outcomes: Iterable[bool | None]) -> "Accuracy":
        counts = Counter(outcomes)
        return cls(counts[True], counts[True] + counts[False])

    @property
    def share(self) -> float:
        """From 0 to 1, and 0 where nothing was scored."""
        return self.right / self.scored if self.scored else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.right, self.scored)


def difference_interval(fixed: int, broken: int, questions: int) -> tuple[float, float]:
    """Bonett and Price's 95% interval for the change in accuracy between two runs on the same questions."""
    total = questions + 2
    gain, loss = (fixed + 1) / total, (broken + 1) / total
    margin = _Z_95 * sqrt((gain + loss - (gain - loss) ** 2) / total)
    return max(-1.0, gain - loss - margin), min(1.0, gain - loss + margin)
