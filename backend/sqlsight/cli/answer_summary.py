"""Table QA's scores as tables in the terminal."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from sqlsight.cli.layout import text_table, with_interval

if TYPE_CHECKING:
    from sqlsight.evaluation.answer_summary import AnswerScores, AnswerSummary

_MOST_ROWS = 50
_COMMONEST_ERRORS = 10


def accuracies(summary: "AnswerSummary") -> str:
    return score_table("answer type", [*summary.by_answer_type.items(), ("all", summary.overall)])


def analyses(summary: "AnswerSummary") -> list[str]:
    breakdowns = {
        "columns needed": summary.by_column_count,
        "column type": summary.by_column_type,
        "domain": summary.by_domain,
        "claimed columns": summary.by_claim,
    }
    tables = [
        score_table(title, [*it.items()]) for title, it in breakdowns.items() if 0 < len(it) <= _MOST_ROWS
    ]
    return [*tables, _code_errors(summary.code_errors)] if summary.code_errors else tables


def score_table(title: str, rows: Sequence[tuple[str, "AnswerScores"]]) -> str:
    def format_errors(scores: "AnswerScores") -> str:
        return f"{scores.format_errors / scores.accuracy.scored:.1%}" if scores.accuracy.scored else "-"

    return text_table(
        (title, "count", "scored", "accuracy (95% interval)", "format errors"),
        [
            (label, f"{it.count:,}", f"{it.accuracy.scored:,}", with_interval(it.accuracy), format_errors(it))
            for label, it in rows
        ],
    )


def _code_errors(counts: Mapping[str, int]) -> str:
    total, rows = sum(counts.values()), list(counts.items())[:_COMMONEST_ERRORS]
    if rest := total - sum(count for _, count in rows):
        rows.append(("other kinds", rest))
    return text_table(
        ("code error", "count", "share"), [(kind, f"{n:,}", f"{n / total:.1%}") for kind, n in rows]
    )
