"""Two runs' accuracies on each part of a dataset, by the division that suits it best."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlsight.metrics.slices import Trait
from sqlsight.metrics.statistics import Accuracy

_DIVISIONS = {
    "answer-type": "answer type",
    "column.category": "category",
    "column.difficulty": "difficulty",
    "hardness": "hardness",
}


class Part(NamedTuple):
    division: str
    name: str
    baseline: Accuracy
    candidate: Accuracy


def breakdown(traits: Mapping[Trait, int], shared: int, before: int, after: int) -> list[Part]:
    """`before` and `after` are each run's failures among the `shared` questions."""

    def accuracy(members: int, failed: int) -> Accuracy:
        return Accuracy((members & ~failed).bit_count(), members.bit_count())

    for facet, division in _DIVISIONS.items():
        parts, rest = [], shared
        for trait, members in traits.items():
            if trait.facet.lower() == facet and members & rest:
                parts.append((trait.label, members & rest))
                rest &= ~members
        parts += [("(none)", rest)] if rest else []
        if len(parts) > 1:
            return [Part(division, name, accuracy(it, before), accuracy(it, after)) for name, it in parts]
    return []
