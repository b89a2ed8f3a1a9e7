"""What running a wrong prediction adds to reading it."""

from collections.abc import Iterator
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from sqlsight.evaluation.diagnosis.contents import Contents, sought_strings
from sqlsight.evaluation.rules.base import AnswerKey
from sqlsight.execution.runner import Table
from sqlsight.metrics.matching import Target, matches_closely
from sqlsight.records import Difference, Row, Verdict
from sqlsight.sql.differences.outline import Outline
from sqlsight.sql.differences.wording import show
from sqlsight.sql.resolved import Term

_COMPARISON_SECONDS = 1.0
_MOST_VALUES_SOUGHT = 10


class Symptom(NamedTuple):
    """The one way in which a result is wrong, which points to the differences that can cause it."""

    causes: tuple[str, ...]
    otherwise: Difference


def symptom(verdict: Verdict, key: AnswerKey, result: Table) -> Symptom | None:
    gold, rows = key.gold.rows, result.rows
    if "extra_columns" in verdict.flags:
        return Symptom(
            ("extra_column",), Difference("extra_column", "returns the right rows with further columns")
        )
    if not gold or not rows or result.width > key.gold.width:
        return None
    if result.width < key.gold.width:
        fewer = Difference("missing_column", "returns the right rows with fewer columns")
        return Symptom(("missing_column",), fewer) if _within(rows, gold) else None
    if key.ordered and _within(gold, rows):
        causes: tuple[str, ...] = ("sort_direction", "missing_order_by", "extra_order_by", "wrong_column")
        return Symptom(causes, Difference("row_order", "returns the right rows in another order"))
    if _within(list(set(gold)), list(set(rows))):
        causes = (
            "missing_distinct",
            "extra_distinct",
            "missing_group_by",
            "extra_group_by",
            "missing_join_condition",
        )
        message = f"returns the right rows, but {len(rows):,} with repeats where the gold has {len(gold):,}"
        return Symptom(causes, Difference("duplicate_rows", message))
    return None


def absent_values(gold: Outline, prediction: Outline, contents: Contents) -> Iterator[Difference]:
    """Strings that the prediction looks for in vain, and the gold does not."""
    of_gold, catalog = set(sought_strings(gold)), contents.catalog
    for column, value in [it for it in sought_strings(prediction) if it not in of_gold][:_MOST_VALUES_SOUGHT]:
        if contents.lacks(column, value):
            shown, name = show(Term("value", value), catalog), catalog.spelling[column]
            yield Difference(
                "absent_value", f"compares {name} with {shown}, which is not in that column", None, shown
            )


def _within(narrow: list[Row], wide: list[Row]) -> bool:
    with suppress(TimeoutError):
        return matches_closely(Target.unordered(narrow), wide, monotonic() + _COMPARISON_SECONDS)
    return False
