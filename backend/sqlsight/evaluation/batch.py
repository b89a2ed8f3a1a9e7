"""The unit of work: some questions of one database, with every run's predictions for them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlsight.evaluation.diagnosis import Diagnoser
from sqlsight.evaluation.judge import Judge
from sqlsight.evaluation.rules import RULE_SETS
from sqlsight.evaluation.statement import read_statement
from sqlsight.evaluation.workspace import Workspace
from sqlsight.execution.runner import QueryRunner
from sqlsight.records import Database, Dataset, Diagnosis, Hardness, Rules, Run, ScoringOptions, Verdict

# Small enough that slow queries spread over the workers, large enough to pay for opening the database.
_GOLDS_PER_BATCH = 20

Golds = tuple[str, ...]


class Answer(NamedTuple):
    prediction: str
    one_per_line: bool


class Batch(NamedTuple):
    database: Database | None
    answers: dict[Golds, dict[Answer, list[tuple[int, int]]]]
    """Each distinct answer to each distinct gold, with the runs and questions that give it."""


class Scored(NamedTuple):
    hardness: Hardness | None
    verdicts: dict[Rules, Verdict]
    diagnosis: Diagnosis | None


def plan_batches(dataset: Dataset, runs: Sequence[Run]) -> Iterator[Batch]:
    by_database: dict[str, dict[Golds, dict[Answer, list[tuple[int, int]]]]] = defaultdict(dict)
    for run_index, run in enumerate(runs):
        for index, prediction in run.predictions.items():
            question = dataset.questions[index]
            # Only a tab makes the file's format matter; without one, runs of any format share the work.
            answer = Answer(prediction, run.one_per_line and "\t" in prediction)
            answers = by_database[question.database].setdefault(question.golds, {})
            answers.setdefault(answer, []).append((run_index, index))
    for name, by_golds in by_database.items():
        entries = list(by_golds.items())
        for start in range(0, len(entries), _GOLDS_PER_BATCH):
            yield Batch(dataset.databases.get(name), dict(entries[start : start + _GOLDS_PER_BATCH]))


def score_batch(
    batch: Batch, rules: Sequence[Rules], options: ScoringOptions, diagnose: bool
) -> list[Scored]:
    """One for each answer, in the batch's order."""
    scored = []
    with QueryRunner(options.timeout) as runner:
        workspace = Workspace(batch.database, runner)
        rule_sets = {name: RULE_SETS[name](workspace, options) for name in rules}
        for texts, answers in batch.answers.items():
            golds = [read_statement(text, options.dialect) for text in texts]
            judges = {name: Judge(rule_set, golds) for name, rule_set in rule_sets.items()}
            diagnoser = Diagnoser(workspace, golds) if diagnose else None
            for text, one_per_line in answers:
                prediction = read_statement(text, options.dialect)
                verdicts = {
                    name: it.verdict(prediction, one_per_line=one_per_line) for name, it in judges.items()
                }
                diagnosis = diagnoser.diagnose(prediction) if diagnoser else None
                scored.append(Scored(judges[rules[0]].hardness, verdicts, diagnosis))
    return scored
