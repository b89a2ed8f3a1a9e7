"""The bodies of the route for weak slices."""

from pydantic import BaseModel, Field

from sqlsight.api.schemas.common import Share


class TraitInfo(BaseModel):
    facet: str = Field(description="Its key in Explore's address, such as `database` or `feature`.")
    label: str


class SliceInfo(BaseModel):
    description: str
    traits: list[TraitInfo] = Field(description="Its questions have all of them.")
    execution: Share
    p_value: float = Field(description="Before the correction for the number of slices tried.")
