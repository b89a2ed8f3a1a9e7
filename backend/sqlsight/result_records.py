"""A result as users get it, in exports and from Python. Its fields are documented, and so must stay."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from sqlsight.mistakes import MISTAKES, patterns_of
from sqlsight.records import COMPONENTS, GoldAction, Question, Result, Rules, Suspicion

REVIEW_CHANGES: dict[GoldAction, str] = {
    "correct": "corrected",
    "accept": "with an alternative",
    "exclude": "excluded",
}


def review_marks(question: Question) -> dict[str, Any]:
    """The fields that only a reviewed question is written with."""
    marks = {
        "excluded": question.excluded,
        "accepted_answers": question.type and list(question.golds[1:]),
        "review": question.review,
    }
    return {name: mark for name, mark in marks.items() if mark}


def review_note(actions: Iterable[GoldAction | None]) -> str | None:
    """What must be said beside any score on questions that were changed in these ways."""
    counts = Counter(actions)
    listed = ", ".join(f"{counts[it]:,} {words}" for it, words in REVIEW_CHANGES.items() if counts[it])
    return f"Scores rest on reviewed golds: {listed}." if listed else None


def result_record(
    run: str, question: Question, result: Result, rules: Rules, suspicion: Suspicion | None = None
) -> dict[str, Any]:
    verdict = result.verdicts[rules]
    clauses, diagnosis = verdict.clauses, result.diagnosis
    return {
        "run": run,
        "index": result.index,
        "id": question.id,
        "database": question.database,
        "question": question.text,
        "gold": question.public_gold,
        "type": question.type,
        "prediction": result.prediction,
        "prediction_kind": result.kind,
        "produced_answer": result.output and result.output.answer,
        "claimed_columns": None if result.columns_used is None else list(result.columns_used),
        "evidence": question.evidence,
        "dialogue": question.dialogue,
        "turn": question.turn,
        "columns": dict(question.columns),
        "rules": rules,
        "correct": verdict.correct,
        "status": verdict.status,
        "error": verdict.error,
        "error_kind": result.output and result.output.error_kind,
        "exact_match": clauses and clauses.exact,
        "components": clauses and {name: name not in clauses.failed for name in COMPONENTS},
        "hardness": result.hardness,
        "metrics": result.metrics and result.metrics._asdict(),
        "diff": diagnosis
        and {
            "prediction": [left.token for left in diagnosis.only_in_prediction],
            "gold": [left.token for left in diagnosis.only_in_gold],
        },
        "differences": diagnosis
        and [
            {"kind": it.kind, "family": MISTAKES[it.kind].family, "message": it.message}
            for it in diagnosis.differences
        ],
        "patterns": patterns_of(it.kind for it in diagnosis.differences)
        if diagnosis and verdict.correct is False
        else None,
        "flags": list(verdict.flags),
        "gold_suspicion": suspicion and suspicion.score,
        "gold_suspicion_reasons": suspicion and [it.message for it in suspicion.reasons],
        "counterexample": verdict.counterexample,
        **review_marks(question),
    }
