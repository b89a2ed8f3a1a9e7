"""The bodies of the routes that find, show and export a run's results."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from sqlsight.api.schemas.common import RulesQuery
from sqlsight.mistakes import Family, Pattern
from sqlsight.records import AnswerType, Component, Flag, GoldAction, Hardness, Part, Rules, Status


class SearchQuery(BaseModel):
    text: str = Field(description="Looked for, in any letter case, in questions, golds and predictions.")


class Indexes(BaseModel):
    indexes: list[int]


class PageRequest(RulesQuery):
    indexes: list[int] = Field(max_length=500)


class MarkedSql(BaseModel):
    sql: str
    marks: list[tuple[int, int]] = Field(description="Start and end of each leftover token, in code points.")


class VerdictDetail(BaseModel):
    rules: Rules
    correct: bool | None
    status: Status
    error: str | None
    flags: list[Flag]
    exact_match: bool | None
    failed_components: list[Component]
    counterexample: str | None = Field(description="With `lucky_pass`: the script that builds its database.")


class SuspicionReason(BaseModel):
    kind: str
    message: str


class GoldSuspicion(BaseModel):
    score: float = Field(description="From 0 to 1. It ranks golds, and is not a probability.")
    reasons: list[SuspicionReason] = Field(description="The strongest first.")
    agreeing: list[str] = Field(description="The names of the runs that agree on another answer.")


class EarlierTurn(BaseModel):
    question: str | None
    gold: str


class AnswerDetail(BaseModel):
    """For table QA, where the instance's gold and prediction hold an answer or code in place of SQL."""

    type: AnswerType
    produced_answer: str | None = Field(description="The value of the code, where it ran.")
    error_kind: str | None
    claimed_columns: list[str] | None


class NamedDifference(BaseModel):
    kind: str
    title: str
    family: Family
    pattern: Pattern
    message: str = Field(description="A sentence about the prediction, without its subject.")
    gold: str | None
    predicted: str | None


class Instance(BaseModel):
    index: int
    id: str | int | None
    database: str
    question: str | None
    evidence: str | None
    earlier_turns: list[EarlierTurn]
    columns: dict[str, Any]
    hardness: Hardness | None
    gold: MarkedSql = Field(description="The gold that the prediction was compared with.")
    other_golds: list[str]
    suspicion: GoldSuspicion
    review: GoldAction | None = Field(description="How a review changed the question, if it did.")
    original_golds: list[str] | None = Field(description="Null unless a review changed the question.")
    prediction: MarkedSql
    parts: list[Part] | None
    differences: list[NamedDifference] = Field(description="The likeliest cause first.")
    metrics: dict[str, float | None] | None
    table_qa: AnswerDetail | None
    verdicts: list[VerdictDetail] = Field(description="The requested rule set's first.")


class ExportRequest(RulesQuery):
    indexes: list[int]
    format: Literal["csv", "xlsx", "jsonl", "dataset"]
