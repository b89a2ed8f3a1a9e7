"""The figures of the benchmarks' official tables, for one run under one rule set."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

from sqlsight.evaluation.answer_summary import AnswerSummary, summarise_answers
from sqlsight.evaluation.facets import likeliest_cause
from sqlsight.evaluation.verified import Verification, stands
from sqlsight.metrics.statistics import Accuracy
from sqlsight.records import (
    COMPONENTS,
    HARDNESS_LEVELS,
    ClauseMatch,
    Component,
    Dataset,
    Flag,
    Result,
    Rules,
    ScoredRun,
    Status,
    TableMetrics,
)

_DIFFICULTIES = ("simple", "moderate", "challenging")
_TURNS = ("turn 1", "turn 2", "turn 3", "turn 4", "turn 5+")
_MOST_CATEGORIES = 50


class ComponentScore(NamedTuple):
    accuracy: Accuracy
    """Over the predictions that have the component."""
    recall: Accuracy
    """Over the golds that have it."""

    @property
    def f1(self) -> float:
        accuracy, recall = self.accuracy.share, self.recall.share
        return 2 * accuracy * recall / (accuracy + recall) if accuracy + recall else 0.0


class MistakeCount(NamedTuple):
    kind: str
    failures: int
    example: str
    """Its commonest message."""


@dataclass(frozen=True, slots=True)
class Scores:
    count: int
    execution: Accuracy
    verified: Accuracy | None
    """With lucky passes counted as wrong. None unless the run was verified."""
    exact_match: Accuracy
    components: dict[Component, ComponentScore]
    metrics: dict[str, float]
    """The means of those of QATCH's five that apply."""


@dataclass(frozen=True, slots=True, repr=False)
class Summary:
    run: str
    rules: Rules
    overall: Scores
    by_level: dict[str, Scores]
    """By BIRD's difficulty where the dataset has it, and otherwise by hardness."""
    by_turn: dict[str, Scores]
    by_category: dict[str, Scores]
    """By the `category` column, which generated checklists have."""
    interactions: Scores | None
    """Whole dialogues, each right only if all its turns are."""
    statuses: dict[Status, int]
    flags: dict[Flag, int]
    mistakes: list[MistakeCount]
    """Each failure under its likeliest cause, the commonest first. Empty without a diagnosis."""
    answers: AnswerSummary | None
    """Only for table QA."""
    verification: Verification | None
    """None unless the run was verified."""

    def __repr__(self) -> str:
        right = self.overall.execution
        held = ", ".join(it.name for it in fields(self) if getattr(self, it.name))
        return f"<Summary of {self.run}: {right.share:.1%} of {right.scored:,}. It has {held}>"


def summarise(dataset: Dataset, run: ScoredRun, rules: Rules) -> Summary:
    verdicts = [result.verdicts[rules] for result in run.results]

    def scores_by(labels: Sequence[str], label_of: Callable[[Result], object]) -> dict[str, Scores]:
        groups = defaultdict(list)
        for result in run.results:
            groups[str(label_of(result))].append(result)
        return {
            label: _scores(groups[label], rules, run.options.verify) for label in labels if label in groups
        }

    def turn_of(result: Result) -> str | None:
        turn = dataset.questions[result.index].turn
        return None if turn is None else _TURNS[min(turn, len(_TURNS) - 1)]

    difficulties, categories = (_own_column(dataset, name) for name in ("difficulty", "category"))
    if all(it in _DIFFICULTIES for it in difficulties):
        by_level = scores_by(_DIFFICULTIES, lambda it: difficulties[it.index])
    else:
        by_level = scores_by(HARDNESS_LEVELS, lambda it: it.hardness)
    names = list(dict.fromkeys(str(category) for category in categories if category is not None))
    return Summary(
        run=run.name,
        rules=rules,
        overall=_scores(run.results, rules, run.options.verify),
        by_level=by_level,
        by_turn=scores_by(_TURNS, turn_of),
        by_category=scores_by(
            names if len(names) <= _MOST_CATEGORIES else (), lambda it: categories[it.index]
        ),
        interactions=_interactions(dataset, run, rules),
        statuses=dict(Counter(verdict.status for verdict in verdicts)),
        flags=dict(Counter(flag for verdict in verdicts for flag in verdict.flags)),
        mistakes=_mistakes(run, rules),
        answers=summarise_answers(dataset, run, rules) if dataset.table_qa else None,
        verification=Verification.of(verdicts) if run.options.verify else None,
    )


def _own_column(dataset: Dataset, name: str) -> list[object]:
    """In whatever letter case it is headed."""
    headings = {heading for question in dataset.questions for heading in question.columns}
    heading = max((it for it in headings if it.lower() == name), default=name)
    return [question.columns.get(heading) for question in dataset.questions]


def _scores(results: Sequence[Result], rules: Rules, verified: bool) -> Scores:
    verdicts = [result.verdicts[rules] for result in results]
    matches = Counter(verdict.clauses for verdict in verdicts if verdict.clauses)

    def accuracy(name: Component, present: Callable[[ClauseMatch], tuple[Component, ...]]) -> Accuracy:
        having = [(match, count) for match, count in matches.items() if name in present(match)]
        return Accuracy(sum(n for match, n in having if name not in match.failed), sum(n for _, n in having))

    return Scores(
        count=len(verdicts),
        execution=Accuracy.of(verdict.correct for verdict in verdicts),
        verified=Accuracy.of(map(stands, verdicts)) if verified else None,
        exact_match=Accuracy.of(match.exact for match in matches.elements()),
        components={
            name: ComponentScore(
                accuracy(name, lambda it: it.in_prediction), accuracy(name, lambda it: it.in_gold)
            )
            for name in COMPONENTS
        },
        metrics=_mean_metrics([result.metrics for result in results if result.metrics]),
    )


def _mistakes(run: ScoredRun, rules: Rules) -> list[MistakeCount]:
    messages: dict[str, Counter[str]] = defaultdict(Counter)
    for cause in filter(None, (likeliest_cause(result, rules) for result in run.results)):
        messages[cause.kind][cause.message] += 1
    counts = (MistakeCount(kind, it.total(), it.most_common(1)[0][0]) for kind, it in messages.items())
    return sorted(counts, key=lambda it: -it.failures)


def _mean_metrics(metrics: Sequence[TableMetrics]) -> dict[str, float]:
    columns = ([score for score in column if score is not None] for column in zip(*metrics, strict=True))
    return {name: sum(it) / len(it) for name, it in zip(TableMetrics._fields, columns, strict=False) if it}


def _interactions(dataset: Dataset, run: ScoredRun, rules: Rules) -> Scores | None:
    """Only the dialogues that the run answers in full."""
    turns = Counter(question.dialogue for question in dataset.questions)
    answered = defaultdict(list)
    for result in run.results:
        if (dialogue := dataset.questions[result.index].dialogue) is not None:
            answered[dialogue].append(result.verdicts[rules])
    whole = [verdicts for dialogue, verdicts in answered.items() if len(verdicts) == turns[dialogue]]
    if not whole:
        return None
    return Scores(
        count=len(whole),
        execution=Accuracy.of(_all_right(it.correct for it in verdicts) for verdicts in whole),
        verified=Accuracy.of(_all_right(map(stands, it)) for it in whole) if run.options.verify else None,
        exact_match=Accuracy.of(
            _all_right(it.clauses.exact if it.clauses else None for it in verdicts) for verdicts in whole
        ),
        components={},
        metrics={},
    )


def _all_right(outcomes: Iterable[bool | None]) -> bool | None:
    """A turn without a verdict is not charged to the model."""
    judged = [outcome for outcome in outcomes if outcome is not None]
    return all(judged) if judged else None
