"""The unit of work: some questions of one database, with every run's predictions for them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, Self

from sqlsight.records import (
    AnswerType,
    CodeOutput,
    Database,
    Dataset,
    Diagnosis,
    Doubt,
    Hardness,
    PredictionKind,
    Rules,
    Run,
    ScoringOptions,
    TableMetrics,
    Verdict,
)

# Small enough that slow queries spread over the workers, large enough to pay for opening the database.
_GOLDS_PER_BATCH, _MOST_GOLDS_PER_BATCH = 20, 100
_ENOUGH_BATCHES = 200

Golds = tuple[tuple[str, ...], AnswerType | None]
"""A question's golds, with their type if they are typed answers."""


class Answer(NamedTuple):
    prediction: str
    one_per_line: bool
    kind: PredictionKind = "sql"


class Batch(NamedTuple):
    database: Database | None
    answers: dict[Golds, dict[Answer, list[tuple[int, int]]]]
    """Each distinct answer to each distinct gold, with the runs and questions that give it."""


class Method(NamedTuple):
    """How every batch of one scoring is scored."""

    rules: tuple[Rules, ...]
    options: ScoringOptions
    diagnose: bool

    def unverified(self) -> Self:
        return self._replace(options=replace(self.options, verify=False))

    def bare(self) -> Self:
        """With nothing but what decides a verdict."""
        return self.unverified()._replace(diagnose=False)


class Scored(NamedTuple):
    """The fields of a `Result` that are the same wherever this answer meets this gold."""

    verdicts: dict[Rules, Verdict]
    hardness: Hardness | None = None
    diagnosis: Diagnosis | None = None
    metrics: TableMetrics | None = None
    output: CodeOutput | None = None
    gold_doubts: tuple[Doubt, ...] = ()
    answer_digest: str | None = None


def plan_batches(dataset: Dataset, runs: Sequence[Run]) -> Iterator[Batch]:
    """Each is made only when it is asked for."""
    by_database: dict[str, dict[Golds, list[int]]] = defaultdict(dict)
    for index in sorted(set().union(*(run.predictions for run in runs))):
        question = dataset.questions[index]
        if not question.excluded:
            by_database[question.database].setdefault((question.golds, question.type), []).append(index)
    even_share = sum(map(len, by_database.values())) // _ENOUGH_BATCHES
    size = min(max(_GOLDS_PER_BATCH, even_share), _MOST_GOLDS_PER_BATCH)
    for name, by_golds in by_database.items():
        entries = iter(by_golds.items())
        while some := list(islice(entries, size)):
            yield Batch(dataset.databases.get(name), {golds: _answers(runs, it) for golds, it in some})


def _answers(runs: Sequence[Run], indexes: Sequence[int]) -> dict[Answer, list[tuple[int, int]]]:
    answers: dict[Answer, list[tuple[int, int]]] = {}
    for run_index, run in enumerate(runs):
        for index in indexes:
            if (prediction := run.predictions.get(index)) is not None:
                # Only a tab makes the file's format matter; without one, runs of any format share the work.
                answer = Answer(prediction, run.one_per_line and "\t" in prediction, run.kind)
                answers.setdefault(answer, []).append((run_index, index))
    return answers
