"""The bodies of the JSON API. The front end's types are generated from them."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from sqlsight.jobs.board import Kind
from sqlsight.mistakes import Family, Pattern
from sqlsight.records import (
    AnswerType,
    Benchmark,
    Component,
    Flag,
    GoldAction,
    Hardness,
    Part,
    PredictionKind,
    Rules,
    Status,
)


class Problem(BaseModel):
    message: str


class Share(BaseModel):
    """So many right out of so many scored."""

    right: int
    scored: int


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


class Rename(BaseModel):
    name: str


class Categories(BaseModel):
    """One label per row, as its position in `labels`, or -1 for none."""

    labels: list[str]
    codes: list[int]


class QuestionFacets(BaseModel):
    """How table QA divides its questions; -1, or no bit, where the dataset does not say."""

    answer_type: Categories
    column_count: Categories
    column_type_names: list[str]
    column_types: list[int] = Field(description="Bit i is set when it needs a `column_type_names[i]` column.")
    domain: Categories


class QuestionColumns(BaseModel):
    """Every list has one entry per question, in order."""

    database: Categories
    question_type: Categories
    sql_feature_names: list[str]
    sql_features: list[int] = Field(description="Bit i is set when the gold uses `sql_feature_names[i]`.")
    paraphrase_of: list[int] = Field(description="The first question with the same database and gold SQL.")
    own: dict[str, Categories] = Field(description="The dataset's short columns, and `turn` in dialogues.")
    table_qa: QuestionFacets | None


class Leftovers(BaseModel):
    """Row i has the tokens `tokens[offsets[i]:offsets[i + 1]]`, as positions in the vocabulary."""

    offsets: list[int]
    tokens: list[int]


class ResultFacets(BaseModel):
    claimed_columns: Categories = Field(description="All -1 in a run that claims no columns.")
    code_error: Categories = Field(description="The kind of error, such as KeyError; the commonest first.")


class Causes(BaseModel):
    """Each failure's likeliest cause. The commonest labels come first."""

    mistake: Categories = Field(description="Its kind.")
    titles: list[str] = Field(description="One per label of `mistake`.")
    families: list[Family] = Field(description="One per label of `mistake`.")
    pair: Categories = Field(description="What it has for what the gold has, as in `Maker for FullName`.")
    pair_sides: list[tuple[str, str]] = Field(description="One per label of `pair`: predicted, then gold.")
    pattern_names: list[Pattern]
    patterns: list[int] = Field(description="Bit i is set when any difference shows `pattern_names[i]`.")


class RunColumns(BaseModel):
    """Every list has one entry per question, in order; -1 where it does not apply or the run has none."""

    correct: list[int]
    exact_match: list[int]
    status: Categories
    hardness: Categories
    disagrees: list[int] = Field(description="1 where the run's rule sets give different verdicts.")
    metrics: dict[str, list[float]] = Field(
        description="QATCH's five by name, from 0 to 1 in three decimals."
    )
    flag_names: list[Flag]
    flags: list[int] = Field(description="Bit i is set when `flag_names[i]` applies.")
    part_names: list[Part]
    parts: list[int] = Field(
        description="Bit i is set when `part_names[i]` differs; -1 if it cannot be parsed."
    )
    causes: Causes
    vocabulary: list[str]
    only_in_prediction: Leftovers
    only_in_gold: Leftovers
    table_qa: ResultFacets | None


class RulesQuery(BaseModel):
    rules: Rules = "standard"


class TraitInfo(BaseModel):
    facet: str = Field(description="Its key in Explore's address, such as `database` or `feature`.")
    label: str


class SliceInfo(BaseModel):
    description: str
    traits: list[TraitInfo] = Field(description="Its questions have all of them.")
    execution: Share
    p_value: float = Field(description="Before the correction for the number of slices tried.")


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


class Upload(BaseModel):
    id: str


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


class FileQuery(BaseModel):
    path: str = Field(description="Where the file lies among those dropped, as in `database/shop.sqlite`.")
