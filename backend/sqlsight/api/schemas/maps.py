"""The bodies of the routes for question maps."""

from pydantic import BaseModel, Field

from sqlsight.api.schemas.common import RulesQuery


class MapWeights(BaseModel):
    """They are scaled to sum to 1."""

    meaning: float = Field(0.4, ge=0, le=1)
    structure: float = Field(0.4, ge=0, le=1)
    words: float = Field(0.1, ge=0, le=1)
    length: float = Field(0.1, ge=0, le=1)


class ClusterLabel(BaseModel):
    """It describes the questions whose `cluster` is at least `first` and at most `last`."""

    words: list[str] = Field(description="The most telling first.")
    first: int
    last: int


class QuestionMap(BaseModel):
    x: list[float]
    y: list[float]
    cluster: list[int] = Field(description="Each question's smallest cluster.")
    labels: list[ClusterLabel] = Field(description="Of nested clusters, the largest first.")


class SimilarQuery(RulesQuery):
    question: int = Field(ge=0)
    map: str = Field(description="Whose similarity to use: any map that is ready but `mavidsql`.")


class SimilarFailure(BaseModel):
    index: int
    similarity: float = Field(description="A cosine: 1 for questions that the map cannot tell apart.")
