"""A gold that a reviewer proposes is checked before it is stored."""

from dataclasses import replace

from sqlsight.api.context import runner, store
from sqlsight.api.schemas.review import DecisionRequest
from sqlsight.errors import InputError
from sqlsight.evaluation.answers import MOST_CHARACTERS_KEPT, AnswerJudge
from sqlsight.evaluation.batch import Answer
from sqlsight.evaluation.statement import read_statement
from sqlsight.evaluation.trials.trial import Trial
from sqlsight.evaluation.trials.workers import TRIAL_SECONDS
from sqlsight.manager.store.entries import DatasetEntry
from sqlsight.progress import silent
from sqlsight.records import Question, ScoringOptions

_QUERY_SECONDS = TRIAL_SECONDS - 5


def new_gold(dataset: DatasetEntry, index: int, question: Question, request: DecisionRequest) -> str:
    if request.gold is not None and request.run is None:
        gold, ran = request.gold.strip(), False
    elif request.run is not None and request.gold is None:
        gold, ran = _answer_of(dataset, request.run, index)
    else:
        raise InputError(f"To {request.action}, give either a gold or the run whose answer to take.")
    if question.type:
        verdict = AnswerJudge("standard", gold, question.type).judge(gold)
        if not verdict.correct:
            raise InputError(f"This cannot be a gold: {verdict.error or 'it does not match itself'}.")
    elif not ran:
        _check_runs(dataset, question, gold)
    return gold


def _answer_of(dataset: DatasetEntry, run_id: str, index: int) -> tuple[str, bool]:
    """Also whether it is SQL that is known to run, so that a slow query need not be waited for again."""
    run = dataset.run_by_id(run_id)
    _, result = store().answered(dataset, run, index)
    if run.kind == "sql":
        sql = read_statement(result.prediction, None).query
        return sql.strip(), result.verdicts["standard"].status == "ok"
    if run.kind == "rows":
        raise InputError(f"Run {run.name} answers with tables, and a gold must be SQL.")
    answer = result.output and result.output.answer if run.kind == "code" else result.prediction
    if answer is None or len(answer) >= MOST_CHARACTERS_KEPT:
        raise InputError(f"Run {run.name} has no whole answer to this question that could be a gold.")
    return answer.strip(), False


def _check_runs(dataset: DatasetEntry, question: Question, gold: str) -> None:
    """In each dialect that a run reads the golds in, since each must be scored against it."""
    database = store().databases(dataset, [question.database], silent).get(question.database)
    in_use = {run.options.dialect: run.options for run in dataset.runs} or {None: ScoringOptions()}
    for options in in_use.values():
        limited = replace(options, timeout=min(options.timeout, _QUERY_SECONDS), verify=False)
        verdict = (
            runner().trials.run(Trial(database, (gold,), Answer("", False), "standard", limited)).verdict
        )
        if verdict.correct is None:
            raise InputError(f"This SQL does not run, so it cannot be a gold: {verdict.error}.")
