"""The bodies that describe stored datasets, their runs and their tables."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from sqlsight.api.schemas.common import Share
from sqlsight.records import (
    Benchmark,
    PredictionKind,
    Rules,
)


class RunScore(BaseModel):
    rules: Rules
    execution: Share
    exact_match: Share
    format_errors: Share = Field(description="Here `right` counts the format errors.")
    lucky: int | None = Field(description="How many of its passes are refuted; null until it is verified.")
    unverified: int | None = Field(description="How many could not be tried; null until it is verified.")
    before_review: Share | None = Field(description="Execution on the original golds, if any was changed.")


class Usage(BaseModel):
    """How sqlsight asked a model for a run. Tokens are totals, and null unless every reply counted them."""

    model: str
    prompt: str
    median_latency: float = Field(description="In seconds.")
    prompt_tokens: int | None
    reply_tokens: int | None


class RunInfo(BaseModel):
    id: str
    name: str
    created: datetime
    lineage: str = Field(description="Unlike the id, it stays when the run is replaced.")
    revision: str = Field(description="Changes when it is verified or re-scored.")
    verification: Literal["verified", "pending", "stopped", "unavailable"]
    verification_job: str = Field(description="The id that the job which verifies it has, or would have.")
    annotations: int = Field(description="How many results have a user's verdict, tags or note.")
    note: str | None = Field(
        description="Where the run comes from; the sample's runs say how they were made."
    )
    kind: PredictionKind
    predictions: int = Field(description="Fewer than the dataset's questions in a partial run.")
    scores: list[RunScore] = Field(description="One per rule set; the first is the one to show by default.")
    timeout: float
    keep_distinct: bool
    plug_values: bool
    dialect: str | None
    versions: dict[str, str] = Field(
        description="Of sqlsight and of sqlglot and SQLite, or pandas and NumPy, when it was scored."
    )
    usage: Usage | None = Field(description="Null for an imported run, which has no raw replies.")


class MapInfo(BaseModel):
    name: str
    label: str
    detail: str
    state: Literal["ready", "pending", "failed", "on_request", "unavailable"]
    problem: str | None = Field(description="Why it failed, or is unavailable.")
    job: str = Field(description="The id that the job which lays it out has, or would have.")


class ReviewInfo(BaseModel):
    """The first three count the changed questions that the scores rest on."""

    corrected: int
    accepted: int
    excluded: int
    decisions: int = Field(description="How many questions have a decision of any kind.")
    pending: int = Field(description="How many questions the runs have yet to be re-scored on.")
    problem: str | None = Field(description="Why re-scoring them stopped.")
    job: str = Field(description="The id that the job which re-scores them has, or would have.")


class DatasetInfo(BaseModel):
    id: str
    revision: str = Field(description="Changes with its golds, its runs and their results.")
    review: ReviewInfo
    name: str
    created: datetime
    note: str | None
    benchmark: Benchmark | None
    table_qa: bool = Field(
        description="Whether its golds are typed answers, and its databases single tables."
    )
    lite: bool = Field(description="Whether it is DataBench Lite, with 20-row tables.")
    questions: int
    databases: list[str]
    missing_databases: list[str]
    has_text: bool = Field(description="False for a dataset of gold SQL alone.")
    maps: list[MapInfo] = Field(description="The first that is not unavailable is laid out on import.")
    saved_selections: int
    runs: list[RunInfo]
    gaps: dict[str, str] = Field(description="In a generated checklist, why a category has no tests.")


class DatabaseQuery(BaseModel):
    name: str


class ColumnInfo(BaseModel):
    name: str
    type: str
    primary_key: bool
    references: str | None = Field(description="As `table.column`.")


class TableInfo(BaseModel):
    name: str
    columns: list[ColumnInfo]
    sample_rows: list[list[str | None]] = Field(
        description="A few rows as text; long cells end in an ellipsis."
    )
