"""Single questions, as the report quotes them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlsight.evaluation.facets import code_error, likeliest_cause
from sqlsight.records import Leftover, Question, Result, Rules

MOST_CHARACTERS = 1200


class Piece(NamedTuple):
    text: str
    marked: bool = False


@dataclass(frozen=True, slots=True)
class Example:
    index: int
    database: str
    question: str | None
    gold: list[Piece]
    prediction: list[Piece]
    produced: str | None
    """The value of pandas code."""
    cause: str | None


def example(question: Question, result: Result, rules: Rules) -> Example:
    diagnosis, cause = result.diagnosis, likeliest_cause(result, rules)
    gold = question.golds[diagnosis.gold_index if diagnosis else 0]
    error = ": ".join(filter(None, [code_error(result), result.verdicts[rules].error]))
    return Example(
        index=result.index,
        database=question.database,
        question=_cut(question.text),
        gold=list(_pieces(gold, diagnosis.only_in_gold if diagnosis else ())),
        prediction=list(_pieces(result.prediction, diagnosis.only_in_prediction if diagnosis else ())),
        produced=_cut(result.output.answer if result.output else None),
        cause=_cut(f"It {cause.message}." if cause else error),
    )


def _pieces(text: str, leftovers: Sequence[Leftover]) -> Iterator[Piece]:
    position = 0
    for _, start, end in leftovers:
        if position <= start and end <= MOST_CHARACTERS:
            yield from (Piece(text[position:start]), Piece(text[start:end], marked=True))
            position = end
    yield Piece((_cut(text) or "")[position:])


def _cut(text: str | None) -> str | None:
    return f"{text[:MOST_CHARACTERS]} …" if text and len(text) > MOST_CHARACTERS else text
