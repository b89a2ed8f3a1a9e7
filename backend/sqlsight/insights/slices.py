"""A run's weak slices, from its records or from stored columns."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sqlsight.insights.coding import NONE, Columns, categories
from sqlsight.insights.outcomes import by_question
from sqlsight.insights.traits import column_traits, describe_traits
from sqlsight.metrics.question_sets import indexes_in, question_sets
from sqlsight.metrics.slices import Trait, weak_slices
from sqlsight.metrics.statistics import Accuracy
from sqlsight.records import HARDNESS_LEVELS, Rules, ScoredRun


class WeakSlice(NamedTuple):
    description: str
    traits: tuple[Trait, ...]
    accuracy: Accuracy
    p_value: float
    """Against the run's other questions, before the correction for the number of slices tried."""
    indexes: list[int]
    """Its scored questions."""

    def __repr__(self) -> str:
        return f"<WeakSlice {self.description}: {self.accuracy.share:.1%} of {self.accuracy.scored:,}>"


def run_slices(questions: Columns, run: ScoredRun, rules: Rules) -> list[WeakSlice]:
    """`questions` are the dataset's `question_columns`."""
    results = by_question(run, len(questions["paraphrase_of"]))
    verdicts = (result.verdicts[rules].correct if result else None for result in results)
    hardness = categories([result and result.hardness for result in results], HARDNESS_LEVELS)
    return column_slices(questions, hardness, [NONE if it is None else int(it) for it in verdicts])


def column_slices(questions: Columns, hardness: Columns, correct: Sequence[int]) -> list[WeakSlice]:
    failed, passed = question_sets(correct, 2)
    traits, shared_by = column_traits(questions, hardness), _shared_by(questions["paraphrase_of"], correct)
    return [
        WeakSlice(
            describe_traits(it.traits),
            it.traits,
            Accuracy(it.size - it.failures, it.size),
            it.p_value,
            indexes_in(it.members, len(correct)),
        )
        for it in weak_slices(traits, failed | passed, failed, shared_by)
    ]


def _shared_by(paraphrase_of: Sequence[int], correct: Sequence[int]) -> dict[int, int]:
    sizes = Counter(first for first, verdict in zip(paraphrase_of, correct, strict=True) if verdict != NONE)
    column = categories(map(sizes.get, paraphrase_of), sorted(set(sizes.values())))
    return dict(zip(column["labels"], question_sets(column["codes"], len(column["labels"])), strict=True))
