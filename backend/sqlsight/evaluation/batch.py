"""The unit of work: some questions of one database, with every run's predictions for them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sqlsight.evaluation.diagnosis import Diagnoser
from sqlsight.evaluation.judge import Judge, Judgement, answer_digest, table_metrics
from sqlsight.evaluation.rules import RULE_SETS
from sqlsight.evaluation.statement import read_statement
from sqlsight.evaluation.workspace import Workspace
from sqlsight.execution.runner import QueryRunner, has_stuck_query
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


class Scored(NamedTuple):
    hardness: Hardness | None
    verdicts: dict[Rules, Verdict]
    diagnosis: Diagnosis | None
    metrics: TableMetrics | None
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


def score_batch(
    batch: Batch, rules: Sequence[Rules], options: ScoringOptions, diagnose: bool
) -> list[Scored]:
    """One for each answer, in the batch's order. It stops after a gold that leaves a query stuck."""
    if any(type for _, type in batch.answers):
        return list(_score_typed(batch, rules, options))
    scored = []
    with QueryRunner(options.timeout) as runner:
        workspace = Workspace(batch.database, runner)
        # The metrics always come from the standard rules' execution.
        needed: Sequence[Rules] = [*rules, "standard"] if diagnose and "standard" not in rules else rules
        rule_sets = {name: RULE_SETS[name](workspace, options) for name in needed}
        for (texts, _), answers in batch.answers.items():
            golds = [read_statement(text, options.dialect) for text in texts]
            judges = {name: Judge(rule_set, golds) for name, rule_set in rule_sets.items()}
            diagnoser = Diagnoser(workspace, golds) if diagnose else None
            for answer in answers:
                judgements, diagnosis = judge_answer(answer, judges, diagnoser, options.dialect)
                verdicts = {name: judgements[name].verdict for name in rules}
                if options.verify:
                    verdicts = _verified(answer, verdicts, judges, options.dialect)
                standard = judgements.get("standard")
                metrics = standard and table_metrics(standard)
                doubts = diagnoser.gold_doubts(standard) if diagnoser and standard else ()
                digest = answer_digest(standard) if diagnoser and standard else None
                hardness = judges[rules[0]].hardness
                scored.append(Scored(hardness, verdicts, diagnosis, metrics, None, doubts, digest))
            if has_stuck_query():
                break
    return scored


def _verified(
    answer: Answer, verdicts: dict[Rules, Verdict], judges: dict[Rules, Judge], dialect: str | None
) -> dict[Rules, Verdict]:
    from sqlsight.evaluation.verification import verify

    query = read_statement(answer.prediction, dialect) if answer.kind == "sql" else None
    return verify(verdicts, judges, query, answer.one_per_line)


def _score_typed(batch: Batch, rules: Sequence[Rules], options: ScoringOptions) -> Iterator[Scored]:
    from sqlsight.evaluation.answers import AnswerJudge, run_code

    for (golds, type), answers in batch.answers.items():
        assert type, "a dataset's questions all have a type, or none has"
        judges = {name: AnswerJudge(name, golds[0], type, golds[1:]) for name in rules}
        for text, _, kind in answers:
            answer, output = (
                run_code(text, batch.database, options.timeout) if kind == "code" else (text, None)
            )
            verdicts = {name: judge.judge(answer) for name, judge in judges.items()}
            digest = judges[rules[0]].answer_digest(answer, verdicts[rules[0]])
            yield Scored(None, verdicts, None, None, output, answer_digest=digest)


def judge_answer(
    answer: Answer, judges: dict[Rules, Judge], diagnoser: Diagnoser | None, dialect: str | None
) -> tuple[dict[Rules, Judgement], Diagnosis | None]:
    if answer.kind == "rows":
        return {name: judge.judge_table(answer.prediction) for name, judge in judges.items()}, None
    query = read_statement(answer.prediction, dialect)
    judgements = {
        name: judge.judge_query(query, one_per_line=answer.one_per_line) for name, judge in judges.items()
    }
    return judgements, diagnoser.diagnose(query, judgements["standard"]) if diagnoser else None
