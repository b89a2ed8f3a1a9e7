"""The body of the routes for background jobs."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from sqlsight.jobs.board import Kind


class JobInfo(BaseModel):
    id: str
    kind: Kind
    dataset: str = Field(description="The dataset's name.")
    run: str | None = Field(description="The name of the one run that it makes.")
    state: Literal["queued", "running", "done", "failed", "cancelled"]
    stage: str | None
    done: int
    total: int | None
    error: str | None
    notes: list[str] = Field(description="What there is to know about its outcome.")
    created: datetime
