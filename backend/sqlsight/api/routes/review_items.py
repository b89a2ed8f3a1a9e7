"""A question as a reviewer sees it: its golds, why it is doubted, and what every run answers."""

from collections.abc import Mapping, Sequence

from sqlsight.api.routes.instances import gold_suspicion, verdict_detail
from sqlsight.api.schemas import review as schemas
from sqlsight.manager.review.decisions import Decision, pending
from sqlsight.manager.review.suspicions import suspicions_of
from sqlsight.manager.store import Store
from sqlsight.manager.store.entries import DatasetEntry, RunEntry
from sqlsight.manager.writing.testimonies import doubtful
from sqlsight.records import Result, Rules


def read_items(
    store: Store,
    dataset: DatasetEntry,
    decisions: Mapping[int, Decision],
    indexes: Sequence[int],
    rules: Rules,
) -> list[schemas.ReviewItem]:
    dataset.check_indexes(indexes)
    suspicions, waiting = suspicions_of(store, dataset, indexes), set(pending(store, dataset, decisions))
    answers: dict[int, list[schemas.ReviewAnswer]] = {index: [] for index in indexes}
    for run in dataset.runs:
        for result in filter(None, store.results(dataset, run, indexes)):
            answers[result.index].append(_answer(run, result, run.rules_or_first(rules)))
    items = []
    for index, question in zip(indexes, store.imported_questions(dataset.id, indexes), strict=True):
        decision = decisions.get(index)
        items.append(
            schemas.ReviewItem(
                index=index,
                database=question.database,
                question=question.text,
                evidence=question.evidence,
                type=question.type,
                golds=list((decision.golds if decision else ()) or question.golds),
                original_golds=list(question.golds),
                suspicion=gold_suspicion(suspicions[index]),
                answers=answers[index],
                decision=_decision(decision) if decision else None,
                pending=index in waiting,
            )
        )
    return items


def _answer(run: RunEntry, result: Result, rules: Rules) -> schemas.ReviewAnswer:
    return schemas.ReviewAnswer(
        run=run.id,
        name=run.name,
        kind=run.kind,
        prediction=result.prediction,
        produced_answer=result.output.answer if result.output else None,
        verdict=verdict_detail(rules, result.verdicts[rules]),
        answer_digest=result.answer_digest,
        doubtful=doubtful(result.verdicts[rules]) is not None,
    )


def _decision(decision: Decision) -> schemas.DecisionInfo:
    return schemas.DecisionInfo(
        action=decision.action,
        confirmed=bool(decision.confirmed_runs),
        note=decision.note,
        made=decision.made,
    )
