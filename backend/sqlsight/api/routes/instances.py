"""A question with one run's answer to it, as the dashboard shows it."""

from collections.abc import Sequence
from typing import TypeVar

from sqlsight.api.schemas import runs as schemas
from sqlsight.evaluation.facets import code_error
from sqlsight.manager.review.suspicions import suspicions_of
from sqlsight.manager.store import Store
from sqlsight.manager.store.entries import DatasetEntry, RunEntry
from sqlsight.mistakes import MISTAKES
from sqlsight.records import (
    Diagnosis,
    Difference,
    GoldAction,
    Leftover,
    Question,
    Result,
    Rules,
    Suspicion,
    Verdict,
)

LARGEST_JAVASCRIPT_INTEGER = 2**53 - 1

Value = TypeVar("Value")

# A prediction that is not SQL has no tokens to compare.
_UNDIAGNOSED = Diagnosis(gold_index=0, only_in_prediction=(), only_in_gold=(), parts=None, differences=())


def read_instances(
    store: Store, dataset: DatasetEntry, run: RunEntry, indexes: Sequence[int], rules: Rules
) -> list[schemas.Instance]:
    """In the order asked for, without the questions that a partial run lacks."""
    questions = dict(zip(indexes, store.questions(dataset, indexes), strict=True))
    earlier = sorted(
        {at for index in indexes for at in _turns_before(index, questions[index])} - set(questions)
    )
    questions.update(zip(earlier, store.questions(dataset, earlier), strict=True))
    suspicions, changes = suspicions_of(store, dataset, indexes), store.changes(dataset)
    changed = [index for index in indexes if index in changes]
    originals = zip(changed, store.imported_questions(dataset.id, changed), strict=True)
    reviews = {index: (changes[index].action, list(it.golds)) for index, it in originals}
    return [
        _instance(it, questions, rules, suspicions[it.index], *reviews.get(it.index, (None, None)))
        for it in store.results(dataset, run, indexes)
        if it
    ]


def _turns_before(index: int, question: Question) -> range:
    return range(max(0, index - (question.turn or 0)), index)


def _instance(
    result: Result,
    questions: dict[int, Question],
    rules: Rules,
    suspicion: Suspicion,
    review: GoldAction | None,
    original_golds: list[str] | None,
) -> schemas.Instance:
    question, diagnosis = questions[result.index], result.diagnosis or _UNDIAGNOSED
    golds = list(question.golds)
    gold = golds.pop(diagnosis.gold_index)
    before = (questions[index] for index in _turns_before(result.index, question))
    return schemas.Instance(
        index=result.index,
        id=_kept_exact(question.id),
        database=question.database,
        question=question.text,
        evidence=question.evidence,
        earlier_turns=[
            schemas.EarlierTurn(question=turn.text, gold=turn.golds[0])
            for turn in before
            if turn.dialogue == question.dialogue
        ],
        columns={name: _kept_exact(value) for name, value in question.columns.items()},
        hardness=result.hardness,
        gold=_marked(gold, diagnosis.only_in_gold),
        other_golds=golds,
        suspicion=gold_suspicion(suspicion),
        review=review,
        original_golds=original_golds,
        prediction=marked_prediction(result),
        parts=None if diagnosis.parts is None else list(diagnosis.parts),
        differences=named_differences(diagnosis.differences),
        metrics=result.metrics._asdict() if result.metrics else None,
        table_qa=_answer(question, result),
        verdicts=[
            verdict_detail(name, result.verdicts[name]) for name in dict.fromkeys([rules, *result.verdicts])
        ],
    )


def _answer(question: Question, result: Result) -> schemas.AnswerDetail | None:
    if question.type is None:
        return None
    return schemas.AnswerDetail(
        type=question.type,
        produced_answer=result.output.answer if result.output else None,
        error_kind=code_error(result),
        claimed_columns=None if result.columns_used is None else list(result.columns_used),
    )


def _kept_exact(value: Value) -> Value | str:
    """A browser would round a larger integer."""
    return str(value) if isinstance(value, int) and abs(value) > LARGEST_JAVASCRIPT_INTEGER else value


def _marked(sql: str, leftovers: Sequence[Leftover]) -> schemas.MarkedSql:
    return schemas.MarkedSql(sql=sql, marks=[(left.start, left.end) for left in leftovers])


def marked_prediction(result: Result) -> schemas.MarkedSql:
    return _marked(result.prediction, (result.diagnosis or _UNDIAGNOSED).only_in_prediction)


def named_differences(differences: Sequence[Difference]) -> list[schemas.NamedDifference]:
    return [schemas.NamedDifference(**it._asdict(), **MISTAKES[it.kind]._asdict()) for it in differences]


def verdict_detail(rules: Rules, verdict: Verdict) -> schemas.VerdictDetail:
    clauses = verdict.clauses
    return schemas.VerdictDetail(
        rules=rules,
        correct=verdict.correct,
        status=verdict.status,
        error=verdict.error,
        flags=list(verdict.flags),
        exact_match=clauses.exact if clauses else None,
        failed_components=list(clauses.failed) if clauses else [],
        counterexample=verdict.counterexample,
    )


def gold_suspicion(suspicion: Suspicion) -> schemas.GoldSuspicion:
    reasons = [schemas.SuspicionReason(**reason._asdict()) for reason in suspicion.reasons]
    return schemas.GoldSuspicion(score=suspicion.score, reasons=reasons, agreeing=list(suspicion.agreeing))
