"""The ways to divide questions and results, most of them DataBench's. For every interface alike."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlsight.records import Difference, Question, Result, Rules

COLUMN_COUNTS = ("single column", "several columns")
COLUMN_TYPES = ("number", "category", "date", "text", "url", "boolean", "list", "other")
CLAIMS = ("right columns", "wrong columns", "no columns given")
_TYPE_TAG = re.compile(r"<gx:[^>]*>\Z")


class QuestionFacets(NamedTuple):
    """None, or empty, where the dataset does not say."""

    answer_type: str | None
    column_count: str | None
    column_types: tuple[str, ...]
    """A question counts under each type of column that it needs."""
    domain: str | None


def question_facets(question: Question) -> QuestionFacets:
    columns = question.columns
    needed = _names(columns.get("columns_used") or ())
    # DataBench adds how a column is stored, as in `number[uint8]`.
    types = {str(name).partition("[")[0].strip().lower() for name in columns.get("column_types") or ()}
    types = {name if name in COLUMN_TYPES else "other" for name in types}
    return QuestionFacets(
        question.type,
        COLUMN_COUNTS[len(needed) > 1] if needed else None,
        tuple(name for name in COLUMN_TYPES if name in types),
        str(columns["domain"]) if columns.get("domain") else None,
    )


def claims(questions: Sequence[Question], results: Sequence[Result | None]) -> list[str | None]:
    """For each result, whether the model named the columns that its question needs."""
    if not any(result and result.columns_used is not None for result in results):
        return [None] * len(results)
    return [_claim(questions[result.index], result) if result else None for result in results]


def likeliest_cause(result: Result, rules: Rules) -> Difference | None:
    """Of a failure."""
    failed = result.verdicts[rules].correct is False
    return next(iter(result.diagnosis.differences), None) if failed and result.diagnosis else None


def code_error(result: Result) -> str | None:
    return result.output.error_kind if result.output else None


def _claim(question: Question, result: Result) -> str | None:
    right, wrong, not_given = CLAIMS
    needed = _names(question.columns.get("columns_used") or ())
    if not needed:
        return None
    if not result.columns_used:
        return not_given
    return right if _names(result.columns_used) == needed else wrong


def _names(columns: Iterable[str]) -> set[str]:
    """Some of DataBench's tables tag each column's name with its type."""
    return {_TYPE_TAG.sub("", name.strip()).casefold() for name in columns}
