"""Routes that look closely at one question."""

import json
from dataclasses import asdict, replace

from apiflask import APIBlueprint

from sqlsight.api.context import runner, store
from sqlsight.api.routes.instances import marked_prediction, named_differences, verdict_detail
from sqlsight.api.schemas import questions as schemas
from sqlsight.api.schemas.common import RulesQuery
from sqlsight.errors import InputError
from sqlsight.evaluation.batch import Answer
from sqlsight.evaluation.trials.trial import Trial
from sqlsight.evaluation.trials.workers import QUERY_SECONDS
from sqlsight.manager.errors import NotFoundError
from sqlsight.manager.store.entries import DatasetEntry
from sqlsight.progress import silent
from sqlsight.records import Question, Result
from sqlsight.sql.catalog import Catalog
from sqlsight.sql.mentions import find_mentions

routes = APIBlueprint("questions", __name__, url_prefix="/api/runs/<id>/questions/<int:index>")


@routes.get("")
@routes.input(RulesQuery, location="query", arg_name="query")
@routes.output(schemas.QuestionContext)
def context(id: str, index: int, query: RulesQuery) -> schemas.QuestionContext:
    """Get what the question's words refer to, and the other runs' answers."""
    dataset, run = store().catalogue.run(id)
    others = [(it, next(store().results(dataset, it, [index]))) for it in dataset.runs if it.id != id]
    answers = []
    for other, result in others:
        if result:
            rules = other.rules_or_first(query.rules)
            verdict = verdict_detail(rules, result.verdicts[rules])
            answers.append(
                schemas.OtherAnswer(run=other.id, prediction=marked_prediction(result), verdict=verdict)
            )
    mentions = _mentions(dataset, *store().answered(dataset, run, index))
    return schemas.QuestionContext(mentions=mentions, other_answers=answers)


@routes.post("/trial")
@routes.input(schemas.TrialRequest, arg_name="body")
@routes.output(schemas.Findings)
@routes.doc(responses={429: "Too many queries are running."})
def trial(id: str, index: int, body: schemas.TrialRequest) -> schemas.Findings:
    """Run the gold and the prediction, or edits of them, and compare the results. Nothing is stored."""
    dataset, run = store().catalogue.run(id)
    if dataset.table_qa:
        raise InputError(f"The golds of {dataset.name} are typed answers, so there is no SQL to run.")
    question, result = store().answered(dataset, run, index)
    rules = run.choose_rules(body.rules)
    stored, edited = result.verdicts[rules], body.prediction is not None
    prediction = result.prediction if body.prediction is None else body.prediction
    if body.counterexample and stored.counterexample is None:
        raise NotFoundError(f"Run {run.name} has no counterexample for question {index} under {rules}.")
    findings = runner().trials.run(
        Trial(
            None
            if body.counterexample
            else store().databases(dataset, [question.database], silent).get(question.database),
            question.golds if body.gold is None else (body.gold,),
            Answer(prediction, run.one_per_line and prediction == result.prediction, run.kind),
            rules,
            replace(run.options, timeout=min(run.options.timeout, QUERY_SECONDS), verify=False),
            diagnose=edited or body.gold is not None,
            too_slow=stored.error if stored.status == "timeout" and not edited else None,
            counterexample=stored.counterexample if body.counterexample else None,
        )
    )
    return schemas.Findings.model_validate(
        asdict(findings)
        | {
            "verdict": verdict_detail(rules, findings.verdict),
            "metrics": findings.metrics and findings.metrics._asdict(),
            "differences": named_differences(findings.differences),
        }
    )


def _mentions(dataset: DatasetEntry, question: Question, result: Result) -> list[schemas.Mention]:
    if dataset.table_qa or not question.text:
        return []
    has_file = store().manifest(dataset.id)[question.database]
    tables = json.loads(store().tables(dataset, question.database)) if has_file else []
    catalog = Catalog({table["name"]: [column["name"] for column in table["columns"]] for table in tables})
    gold = question.golds[result.diagnosis.gold_index if result.diagnosis else 0]
    queries = [gold, result.prediction if result.kind == "sql" else ""]
    return [
        schemas.Mention(
            kind=it.kind,
            name=it.name,
            question=it.in_question,
            gold=it.in_queries[0],
            prediction=it.in_queries[1],
        )
        for it in find_mentions(question.text, queries, catalog)
    ]
