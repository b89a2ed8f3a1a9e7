"""The bodies of the routes that bring files in."""

from typing import Literal

from pydantic import BaseModel, Field

from sqlsight.records import Benchmark, PredictionKind


class Upload(BaseModel):
    id: str


class FileQuery(BaseModel):
    path: str = Field(description="Where the file lies among those dropped, as in `database/shop.sqlite`.")


class ImportRequest(BaseModel):
    upload: str
    name: str = Field(description="A new dataset's name, or that of a stored one to add runs to.")
    replace: bool = False
    subset: bool = False
    lite: bool = Field(False, description="For DataBench, the 20-row tables and the answers over them.")
    columns: dict[str, str] = Field(
        {}, description="Role to column name, for columns that were not recognised."
    )
    timeout: float = Field(30, gt=0)
    keep_distinct: bool = False
    plug_values: bool = False
    dialect: str | None = None


class RecognisedFile(BaseModel):
    path: str
    role: Literal["dataset", "predictions", "database", "schema", "ignored"]


class PreviewQuestion(BaseModel):
    database: str
    question: str | None
    gold: str


class PreviewRun(BaseModel):
    name: str
    kind: PredictionKind
    predictions: int
    first: str


class ImportPreview(BaseModel):
    """What an import of these files would store. With a `problem`, it would be refused."""

    files: list[RecognisedFile]
    suggested_name: str | None
    adds_to_stored: bool
    has_tables: bool = Field(description="Whether a checklist could be generated from some of the files.")
    benchmark: Benchmark | None
    table_qa: bool
    questions: int
    first_questions: list[PreviewQuestion]
    databases: list[str]
    missing_databases: list[str]
    runs: list[PreviewRun]
    problem: str | None
