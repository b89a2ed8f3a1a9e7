"""What a review makes of a question."""

from dataclasses import replace
from typing import NamedTuple

from sqlsight.records import GoldAction, Question


class GoldChange(NamedTuple):
    action: GoldAction
    golds: tuple[str, ...]

    def applied_to(self, question: Question) -> Question:
        return replace(question, golds=self.golds, excluded=self.action == "exclude", review=self.action)


Changes = dict[int, GoldChange]
"""By question index."""


def differing(before: Changes, after: Changes) -> list[int]:
    return sorted(index for index in before.keys() | after.keys() if before.get(index) != after.get(index))
