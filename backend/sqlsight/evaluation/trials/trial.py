"""One prediction judged again, this time to be looked at. It runs SQL, so only workers call it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from sqlsight.evaluation.batch import Answer, Method
from sqlsight.evaluation.examiner import Examiner, rule_sets_for
from sqlsight.evaluation.judge import table_metrics
from sqlsight.evaluation.statement import read_statement
from sqlsight.evaluation.trials.counterexamples import open_counterexample
from sqlsight.evaluation.trials.excerpts import MOST_ROWS, Excerpt, excerpt, side_by_side
from sqlsight.evaluation.workspace import Workspace
from sqlsight.execution.runner import QueryError, QueryRunner, Table
from sqlsight.execution.schema import read_schema
from sqlsight.metrics.answer_tables import NotATableError, parse_table
from sqlsight.records import Database, Difference, Rules, ScoringOptions, TableMetrics, Verdict
from sqlsight.sql.quoting import identifier

_COUNTING_SECONDS = 1
_NO_QUERY = read_statement("", None)


@dataclass(frozen=True, slots=True)
class Trial:
    database: Database | None
    golds: tuple[str, ...]
    answer: Answer
    rules: Rules
    options: ScoringOptions
    diagnose: bool = False
    too_slow: str | None = None
    """How the prediction timed out when it was scored, which is not worth waiting for again."""
    counterexample: str | None = None
    """A script that builds the database to use instead."""


@dataclass(frozen=True, slots=True)
class ShownTable:
    name: str
    rows: Excerpt


@dataclass(frozen=True, slots=True)
class Findings:
    verdict: Verdict
    gold: Excerpt | None
    prediction: Excerpt | None
    ordered: bool
    suite_file: int
    """Which of a test suite's files the results come from; 0 is the database itself."""
    rewritten: bool
    """Whether the rules ran other SQL than was written."""
    metrics: TableMetrics | None
    differences: tuple[Difference, ...]
    tables: tuple[ShownTable, ...] = ()
    """Those of a counterexample that have rows."""


def run_trial(trial: Trial) -> Findings:
    if trial.counterexample is None:
        return _judged(trial)
    with open_counterexample(trial.counterexample) as database, QueryRunner(trial.options.timeout) as runner:
        tables = (
            ShownTable(it.name, _head(runner, database.path, f"SELECT * FROM {identifier(it.name)}"))
            for it in read_schema(database.path).tables
        )
        filled = tuple(it for it in tables if it.rows.rows)
        return replace(_judged(replace(trial, database=database)), tables=filled)


def _judged(trial: Trial) -> Findings:
    answer, method = trial.answer, Method((trial.rules,), trial.options, trial.diagnose)
    with QueryRunner(trial.options.timeout) as runner:
        workspace = Workspace(trial.database, runner)
        examiner = Examiner(rule_sets_for(workspace, method), trial.golds, method)
        query = examiner.read(answer)
        if trial.too_slow:
            query = (query or _NO_QUERY)._replace(problem=QueryError("timeout", trial.too_slow))
        judgements = examiner.judge(answer, query)
        diagnosis = None if trial.too_slow else examiner.diagnose(query, judgements)
        verdict, key, result = judgements[trial.rules]

        rules, golds = examiner.judges[trial.rules].rules, examiner.golds
        query = query or _NO_QUERY
        sql = rules.read_prediction(query, golds[0], one_per_line=answer.one_per_line).sql
        ran = [(query, sql), *((gold, rules.read_gold(gold).sql) for gold in golds)]
        gold_rows, predicted_rows = excerpt(key.gold, len(key.gold.rows)) if key else None, None
        if key and result:
            gold_rows, predicted_rows = side_by_side(key, result)
        elif verdict.status in ("too_large", "gold_error"):
            path = key.path if key else workspace.paths[0]
            with suppress(QueryError, NotATableError):
                predicted_rows = _written(answer) if answer.kind == "rows" else _head(runner, path, sql)
        return Findings(
            verdict,
            gold_rows,
            predicted_rows,
            ordered=bool(key and key.ordered),
            suite_file=workspace.paths.index(key.path) if key else 0,
            rewritten=trial.rules == "spider" and any(_bare(it.text) != _bare(sql) for it, sql in ran),
            metrics=table_metrics(judgements["standard"]) if trial.diagnose else None,
            differences=diagnosis.differences if diagnosis else (),
        )


def _head(runner: QueryRunner, path: Path, sql: str) -> Excerpt:
    """The first rows of a query of any size, and their number if counting them is quick."""
    rows, length = f"FROM ({_bare(sql)}\n)", None
    head = runner.run(path, f"SELECT * {rows} LIMIT {MOST_ROWS}", MOST_ROWS)
    runner.timeout = _COUNTING_SECONDS
    with suppress(QueryError, IndexError):
        counted = runner.run(path, f"SELECT count(*) {rows}", 1).rows[0][0]
        length = counted if isinstance(counted, int) else None
    return excerpt(head, length)


def _written(answer: Answer) -> Excerpt:
    rows = parse_table(answer.prediction)
    return excerpt(Table(max(map(len, rows), default=0), rows, len(answer.prediction)), len(rows))


def _bare(sql: str) -> str:
    return sql.strip("; \t\r\n")
