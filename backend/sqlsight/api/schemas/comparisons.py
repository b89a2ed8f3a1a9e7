"""The bodies of the routes that set runs side by side."""

from pydantic import BaseModel, Field

from sqlsight.api.schemas.common import RulesQuery, Share


class Verdicts(BaseModel):
    correct: list[int] = Field(description="One per question: 1, 0, or -1 where there is no verdict.")


class ComparisonQuery(RulesQuery):
    baseline: str = Field(description="The id of another run of the same dataset.")


class MoveInfo(BaseModel):
    """A slice, or a mistake, whose count of failures differs between the runs."""

    facet: str
    label: str
    title: str
    questions: int = Field(description="The compared questions in the slice; for a mistake, all of them.")
    before: int = Field(description="The baseline's failures in the slice, or with the mistake.")
    after: int
    gone: int = Field(description="Of `before`, those not among `after`: in a slice, the fixed ones.")
    new: int
    p_value: float = Field(description="Paraphrases count once. Not corrected for the number of tests.")
    significant: bool = Field(description="Whether it stands with false discoveries held to 5%.")


class ComparisonInfo(BaseModel):
    """Over the questions that both runs have a verdict for."""

    baseline_accuracy: Share
    candidate_accuracy: Share
    both_right: int
    fixed: int
    broken: int
    both_wrong: int
    difference: float = Field(description="The candidate's accuracy less the baseline's, from -1 to 1.")
    interval: tuple[float, float]
    p_value: float = Field(description="Of the exact McNemar test, two-sided.")
    significant: bool
    conclusion: str
    evidence: str
    slices: list[MoveInfo]
    mistakes: list[MoveInfo]


class ReportRequest(RulesQuery):
    runs: list[str] = Field(min_length=1, description="Run ids. Each later one is compared with the first.")
