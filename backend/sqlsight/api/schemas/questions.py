"""The bodies of the routes for one question, a user's annotations, and saved selections."""

from typing import Annotated, Self

from pydantic import BaseModel, Field, StringConstraints, model_validator

from sqlsight.api.schemas.common import RulesQuery
from sqlsight.api.schemas.runs import MarkedSql, NamedDifference, VerdictDetail
from sqlsight.metrics.alignment import RowMark
from sqlsight.records import Rules, UserVerdict
from sqlsight.sql.limits import MAX_LENGTH
from sqlsight.sql.mentions import EntityKind

NOTE_LENGTH = 10_000
TAG_LENGTH = 40
MOST_TAGS = 20

Tag = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=TAG_LENGTH)]


class Mention(BaseModel):
    """A table, column or value, with its places in each text as starts and ends in code points."""

    kind: EntityKind
    name: str
    question: list[tuple[int, int]]
    prediction: list[tuple[int, int]]
    gold: list[tuple[int, int]]


class OtherAnswer(BaseModel):
    run: str = Field(description="Its id.")
    prediction: MarkedSql
    verdict: VerdictDetail = Field(description="Under the requested rules, or else the run's first.")


class QuestionContext(BaseModel):
    mentions: list[Mention]
    other_answers: list[OtherAnswer]


class TrialRequest(RulesQuery):
    gold: str | None = Field(None, max_length=MAX_LENGTH, description="In place of the stored golds.")
    prediction: str | None = Field(None, max_length=MAX_LENGTH, description="In place of the stored one.")
    counterexample: bool = Field(False, description="Run on the stored verdict's counterexample.")


class ShownColumn(BaseModel):
    name: str
    paired: bool = Field(description="False where the other result has no column to compare it with.")


class ShownRow(BaseModel):
    number: int = Field(description="Its place in the whole result, from 1.")
    mark: RowMark | None
    cells: list[str | None] = Field(description="Text that would pass for a number or NULL is quoted.")


class Excerpt(BaseModel):
    columns: list[ShownColumn]
    rows: list[ShownRow]
    width: int
    length: int | None = Field(description="Of the whole result; null if counting it took too long.")
    marks: dict[str, int] = Field(description="How many of all its rows have each mark.")


class ShownTable(BaseModel):
    name: str
    rows: Excerpt


class Findings(BaseModel):
    verdict: VerdictDetail
    gold: Excerpt | None
    prediction: Excerpt | None
    ordered: bool
    suite_file: int = Field(description="Which file of a test suite was read; 0 is the database itself.")
    rewritten: bool = Field(description="Whether the rules ran other SQL than was written.")
    metrics: dict[str, float | None] | None = Field(description="Only for queries given in the request.")
    differences: list[NamedDifference] = Field(description="Only for queries given in the request.")
    tables: list[ShownTable] = Field(description="Those of a counterexample that have rows.")


class OutdatedVerdict(BaseModel):
    verdict: UserVerdict
    prediction: str
    gold: str


class Annotation(BaseModel):
    index: int
    verdict: UserVerdict | None
    tags: list[str]
    note: str
    outdated: OutdatedVerdict | None = Field(description="A verdict given for another prediction or gold.")


class AnnotationChange(BaseModel):
    """A field that is left out stays as it is."""

    verdict: UserVerdict | None = None
    tags: list[Tag] = Field([], max_length=MOST_TAGS)
    note: str = Field("", max_length=NOTE_LENGTH)

    @model_validator(mode="after")
    def _each_tag_once(self) -> Self:
        self.tags[:] = dict.fromkeys(self.tags)
        return self


class SelectionRequest(RulesQuery):
    name: str
    filters: dict[str, list[str]] = Field(description="As in the dashboard's address.")


class SavedSelection(BaseModel):
    id: str
    name: str
    filters: dict[str, list[str]]
    run: str | None = Field(description="The id of the run that it was made on; null once that is deleted.")
    rules: Rules
    questions_changed: bool = Field(description="Whether the dataset was replaced after it was saved.")
