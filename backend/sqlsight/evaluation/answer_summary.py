"""The analyses of DataBench's paper, for one run under one rule set."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlsight.evaluation.facets import (
    CLAIMS,
    COLUMN_COUNTS,
    COLUMN_TYPES,
    claims,
    code_error,
    question_facets,
)
from sqlsight.metrics.statistics import Accuracy
from sqlsight.records import ANSWER_TYPES, Dataset, Rules, ScoredRun, Verdict


@dataclass(frozen=True, slots=True)
class AnswerScores:
    count: int
    accuracy: Accuracy
    format_errors: int

    @classmethod
    def of(cls, verdicts: Sequence[Verdict]) -> "AnswerScores":
        unreadable = sum(it.status == "format_error" for it in verdicts)
        return cls(len(verdicts), Accuracy.of(it.correct for it in verdicts), unreadable)


@dataclass(frozen=True, slots=True)
class AnswerSummary:
    overall: AnswerScores
    by_answer_type: dict[str, AnswerScores]
    by_column_count: dict[str, AnswerScores]
    by_column_type: dict[str, AnswerScores]
    by_domain: dict[str, AnswerScores]
    by_claim: dict[str, AnswerScores]
    """By whether the model named the right columns; empty for a run that names none."""
    code_errors: dict[str, int]
    """The commonest first."""


def summarise_answers(dataset: Dataset, run: ScoredRun, rules: Rules) -> AnswerSummary:
    verdicts = [result.verdicts[rules] for result in run.results]
    facets = [question_facets(dataset.questions[result.index]) for result in run.results]

    def scores_by(order: Iterable[str], labels: Iterable[Iterable[str | None]]) -> dict[str, AnswerScores]:
        groups = defaultdict(list)
        for verdict, own in zip(verdicts, labels, strict=True):
            for label in own:
                groups[label].append(verdict)
        return {label: AnswerScores.of(groups[label]) for label in order if label in groups}

    return AnswerSummary(
        overall=AnswerScores.of(verdicts),
        by_answer_type=scores_by(ANSWER_TYPES, ([it.answer_type] for it in facets)),
        by_column_count=scores_by(COLUMN_COUNTS, ([it.column_count] for it in facets)),
        by_column_type=scores_by(COLUMN_TYPES, (it.column_types for it in facets)),
        by_domain=scores_by(
            sorted({it.domain for it in facets if it.domain}), ([it.domain] for it in facets)
        ),
        by_claim=scores_by(CLAIMS, ([it] for it in claims(dataset.questions, run.results))),
        code_errors=dict(Counter(filter(None, map(code_error, run.results))).most_common()),
    )
