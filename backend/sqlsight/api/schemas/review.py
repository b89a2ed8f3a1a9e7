"""The bodies of the routes for reviewing golds and doubtful passes."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from sqlsight.api.schemas.common import RulesQuery
from sqlsight.api.schemas.questions import NOTE_LENGTH
from sqlsight.api.schemas.runs import GoldSuspicion, VerdictDetail
from sqlsight.records import AnswerType, GoldAction, PredictionKind
from sqlsight.sql.limits import MAX_LENGTH


class SuspicionColumns(BaseModel):
    """`scores` and `reasons` have one entry per question, in order."""

    scores: list[float]
    reason_names: list[str]
    reasons: list[int] = Field(description="Bit i is set when `reason_names[i]` applies.")


class QueueQuery(RulesQuery):
    queue: Literal["golds", "passes"] = "golds"
    state: Literal["open", "decided"] = "open"
    offset: int = Field(0, ge=0)
    limit: int = Field(50, ge=0, le=200)


class QueueCount(BaseModel):
    open: int
    decided: int


class QueueCounts(BaseModel):
    golds: QueueCount
    passes: QueueCount


class ReviewAnswer(BaseModel):
    run: str = Field(description="Its id.")
    name: str
    kind: PredictionKind
    prediction: str
    produced_answer: str | None = Field(description="The value of code, where it ran.")
    verdict: VerdictDetail = Field(description="Under the requested rules, or else the run's first.")
    answer_digest: str | None = Field(description="Equal for wrong answers that agree.")
    doubtful: bool = Field(description="Whether it is a lucky pass, or a pass by a tie.")


class DecisionInfo(BaseModel):
    action: GoldAction | None = Field(description="Null where only passes were confirmed.")
    confirmed: bool = Field(description="Whether its doubtful passes were confirmed as such.")
    note: str
    made: datetime


class ReviewItem(BaseModel):
    index: int
    database: str
    question: str | None
    evidence: str | None
    type: AnswerType | None
    golds: list[str] = Field(description="As decided, even before the runs are re-scored.")
    original_golds: list[str]
    suspicion: GoldSuspicion
    answers: list[ReviewAnswer]
    decision: DecisionInfo | None
    pending: bool = Field(description="Whether `suspicion` and `answers` have yet to follow the decision.")


class ReviewPage(BaseModel):
    counts: QueueCounts
    items: list[ReviewItem]


class DecisionRequest(BaseModel):
    """`correct` and `accept` take either `gold` or `run`, and the other actions neither."""

    action: Literal["keep", "correct", "accept", "exclude", "confirm"]
    gold: str | None = Field(None, max_length=MAX_LENGTH, description="SQL, or a typed answer.")
    run: str | None = Field(None, description="The id of the run whose answer to take.")
    note: str | None = Field(None, max_length=NOTE_LENGTH, description="Null leaves it as it is.")


class DownloadQuery(BaseModel):
    original: bool = Field(False, description="The golds as imported, without the review's changes.")
