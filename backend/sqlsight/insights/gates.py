"""Checks for continuous integration. Each gives its reasons to fail, and none when it passes."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from sqlsight.insights.comparison import Comparison
from sqlsight.metrics.significance import FEWEST_TESTABLE
from sqlsight.metrics.statistics import Accuracy

LEAST_PERCENT_SCORED = 95


def accuracy_objections(run: str, accuracy: Accuracy, questions: int, least: Decimal) -> Iterator[str]:
    right, scored = accuracy
    needed = Fraction(least) / 100
    if not scored:
        yield f"none of {run}'s predictions could be scored."
    elif right < needed * scored:
        # Rounded down, so that it never reads as reaching the mark.
        shown = Decimal(10_000 * right // scored).scaleb(-2)
        yield f"{run} has {right:,} of {scored:,} right ({shown}%), which is under {least:f}%."
    elif _is_too_few(scored, questions) and right < needed * questions:
        yield f"{run} is scored on {_too_few(scored, questions)}."


def regression_objections(comparison: Comparison) -> list[str]:
    """Verifying only ever makes the gate stricter."""
    objections = list(_regressions(comparison))
    if comparison.verified and not objections:
        return [f"once lucky passes count as wrong, {it}" for it in _regressions(comparison.verified)]
    return objections


def _regressions(comparison: Comparison) -> Iterator[str]:
    compared, questions = comparison.compared, comparison.questions
    if comparison.significant and comparison.difference < 0:
        yield f"{comparison.conclusion} It fixes {comparison.fixed:,} and breaks {comparison.broken:,}."
    elif _is_too_few(compared, questions):
        yield f"the runs can be compared on {_too_few(compared, questions)}."
    elif comparison.difference < 0 and compared < FEWEST_TESTABLE:
        yield (
            f"{comparison.candidate} gets fewer right than {comparison.baseline}, "
            f"and no drop can be significant on fewer than {FEWEST_TESTABLE} questions."
        )


def _is_too_few(scored: int, questions: int) -> bool:
    return 100 * scored < LEAST_PERCENT_SCORED * questions


def _too_few(scored: int, questions: int) -> str:
    return (
        f"only {scored:,} of {questions:,} questions, and a gate needs {LEAST_PERCENT_SCORED}% of them. "
        "Supply the missing predictions or databases, mend the golds that fail, or cut the dataset to fit"
    )
