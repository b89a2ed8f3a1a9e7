"""The stored form of records. Fields are named here, so that renaming one in the code breaks no store."""

from typing import Any

from sqlsight.records import (
    ClauseMatch,
    CodeOutput,
    Diagnosis,
    Difference,
    Doubt,
    Leftover,
    Question,
    Result,
    TableMetrics,
    Verdict,
)

Row = dict[str, Any]


def encode_question(question: Question) -> Row:
    return {
        "text": question.text,
        "golds": question.golds,
        "database": question.database,
        "id": question.id,
        "evidence": question.evidence,
        "dialogue": question.dialogue,
        "turn": question.turn,
        "columns": dict(question.columns),
        "type": question.type,
        "excluded": question.excluded or None,
        "review": question.review,
    }


def decode_question(row: Row) -> Question:
    return Question(
        text=row["text"],
        golds=tuple(row["golds"]),
        database=row["database"],
        id=row["id"],
        evidence=row["evidence"],
        dialogue=row["dialogue"],
        turn=row["turn"],
        columns=row["columns"],
        type=row["type"],
        excluded=bool(row.get("excluded")),
        review=row.get("review"),
    )


def encode_result(result: Result) -> Row:
    diagnosis, output = result.diagnosis, result.output
    return {
        "index": result.index,
        "prediction": result.prediction,
        "kind": result.kind,
        "output": output and {"answer": output.answer, "error_kind": output.error_kind},
        "columns_used": result.columns_used,
        "hardness": result.hardness,
        "gold_doubts": result.gold_doubts,
        "answer_digest": result.answer_digest,
        "metrics": result.metrics and result.metrics._asdict(),
        "verdicts": {rules: _encode_verdict(verdict) for rules, verdict in result.verdicts.items()},
        "diagnosis": diagnosis
        and {
            "gold_index": diagnosis.gold_index,
            "prediction": diagnosis.only_in_prediction,
            "gold": diagnosis.only_in_gold,
            "parts": diagnosis.parts,
            "differences": [it._asdict() for it in diagnosis.differences],
        },
    }


def decode_result(row: Row) -> Result:
    diagnosis, output, claimed, metrics = row["diagnosis"], row["output"], row["columns_used"], row["metrics"]
    return Result(
        index=row["index"],
        prediction=row["prediction"],
        kind=row["kind"],
        output=CodeOutput(output["answer"], output["error_kind"]) if output else None,
        columns_used=None if claimed is None else tuple(claimed),
        hardness=row["hardness"],
        # Format 1 has neither.
        gold_doubts=tuple(map(Doubt._make, row.get("gold_doubts", ()))),
        answer_digest=row.get("answer_digest"),
        # A metric that is newer than the row is None.
        metrics=metrics and TableMetrics._make(map(metrics.get, TableMetrics._fields)),
        verdicts={rules: _decode_verdict(verdict) for rules, verdict in row["verdicts"].items()},
        diagnosis=diagnosis
        and Diagnosis(
            gold_index=diagnosis["gold_index"],
            only_in_prediction=tuple(map(Leftover._make, diagnosis["prediction"])),
            only_in_gold=tuple(map(Leftover._make, diagnosis["gold"])),
            parts=None if diagnosis["parts"] is None else tuple(diagnosis["parts"]),
            differences=tuple(Difference(**it) for it in diagnosis["differences"]),
        ),
    )


def _encode_verdict(verdict: Verdict) -> Row:
    clauses = verdict.clauses
    return {
        "correct": verdict.correct,
        "status": verdict.status,
        "error": verdict.error,
        "flags": verdict.flags,
        "counterexample": verdict.counterexample,
        "clauses": clauses
        and {
            "exact": clauses.exact,
            "failed": clauses.failed,
            "gold": clauses.in_gold,
            "prediction": clauses.in_prediction,
        },
    }


def _decode_verdict(row: Row) -> Verdict:
    clauses = row["clauses"]
    return Verdict(
        correct=row["correct"],
        status=row["status"],
        error=row["error"],
        flags=tuple(row["flags"]),
        counterexample=row.get("counterexample"),
        clauses=clauses
        and ClauseMatch(
            exact=clauses["exact"],
            failed=tuple(clauses["failed"]),
            in_gold=tuple(clauses["gold"]),
            in_prediction=tuple(clauses["prediction"]),
        ),
    )
