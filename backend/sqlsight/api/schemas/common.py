"""What many bodies share."""

from pydantic import BaseModel

from sqlsight.records import Rules


class Problem(BaseModel):
    message: str


class Share(BaseModel):
    """So many right out of so many scored."""

    right: int
    scored: int


class Rename(BaseModel):
    name: str


class RulesQuery(BaseModel):
    rules: Rules = "standard"
