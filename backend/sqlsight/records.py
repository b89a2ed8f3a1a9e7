"""The plain values that pass between readers, scoring, the store and the interfaces."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

Rules = Literal["standard", "spider", "bird", "databench"]
Benchmark = Literal["spider", "bird", "databench"]
PredictionKind = Literal["sql", "rows", "answer", "code"]
AnswerType = Literal["boolean", "category", "number", "list[category]", "list[number]"]
Status = Literal[
    "ok",
    "error",
    "format_error",
    "timeout",
    "too_large",
    "refused",
    "crashed",
    "gold_error",
    "no_database",
    "excluded",
]
Hardness = Literal["easy", "medium", "hard", "extra"]
Flag = Literal[
    "extracted",
    "gold_empty",
    "gold_tie",
    "passed_by_tie",
    "extra_columns",
    "outside_spider_grammar",
    "lucky_pass",
    "unverified",
]
Component = Literal[
    "select",
    "select_no_agg",
    "where",
    "where_no_op",
    "group_no_having",
    "group",
    "order",
    "and_or",
    "iuen",
    "keywords",
]
# What the dashboard compares: coarser than the components, and with what exact match ignores.
Part = Literal["select", "where", "group", "order", "iuen", "keywords", "tables", "joins", "values"]

UserVerdict = Literal["right", "wrong", "bad_gold", "unclear"]
GoldAction = Literal["keep", "correct", "accept", "exclude"]

Row = tuple[object, ...]

ANSWER_TYPES: tuple[AnswerType, ...] = get_args(AnswerType)
STATUSES: tuple[Status, ...] = get_args(Status)
FLAGS: tuple[Flag, ...] = get_args(Flag)
HARDNESS_LEVELS: tuple[Hardness, ...] = get_args(Hardness)
COMPONENTS: tuple[Component, ...] = get_args(Component)
PARTS: tuple[Part, ...] = get_args(Part)


class ForeignKey(NamedTuple):
    table: str
    column: str
    target_table: str
    target_column: str


@dataclass(frozen=True, slots=True)
class Database:
    path: Path
    """An SQLite file; for table QA, the one table file."""
    suite: tuple[Path, ...] = ()
    """Further files with the same schema; a prediction must match on all of them."""
    foreign_keys: tuple[ForeignKey, ...] | None = None
    """The keys in a benchmark's tables.json, in its order. None takes those the file declares."""


@dataclass(frozen=True, slots=True)
class Question:
    text: str | None
    """None where the dataset is a file of gold SQL alone."""
    golds: tuple[str, ...]
    """One or more alternatives; matching any is enough. With a `type`, the text of the answer."""
    database: str
    id: str | int | None = None
    evidence: str | None = None
    dialogue: int | None = None
    turn: int | None = None
    """Both count from 0, in multi-turn data."""
    columns: Mapping[str, Any] = field(default_factory=dict)
    """The dataset's other columns, such as BIRD's `difficulty`, as JSON values."""
    type: AnswerType | None = None
    """Only in table QA, where every question has one."""
    excluded: bool = False
    """By a review. It keeps its place, so that predictions still pair by position, and is not scored."""
    review: GoldAction | None = None
    """How a review changed it. Exports carry this, so that their scores never pass for the original's."""

    @property
    def public_gold(self) -> str | list[str]:
        """A list of typed answers would pass for one answer that is a list, so they give only the first."""
        return self.golds[0] if self.type or len(self.golds) == 1 else list(self.golds)


@dataclass(frozen=True, slots=True)
class Dataset:
    questions: tuple[Question, ...]
    databases: Mapping[str, Database]
    """By the name that questions use. A database that was not found has no entry."""
    benchmark: Benchmark | None = None
    """Whose official rules apply beside `standard`. SParC and CoSQL use Spider's."""
    lite: bool = False
    """Whether it is DataBench Lite: the 20-row tables, and the answers over them."""

    @property
    def table_qa(self) -> bool:
        """Whether its golds are typed answers, and not SQL."""
        return any(question.type for question in self.questions[:1])


@dataclass(frozen=True, slots=True)
class Run:
    name: str
    predictions: Mapping[int, str]
    """By question index, in order. Only a partial run lacks some."""
    one_per_line: bool = False
    """Spider's evaluator cuts such predictions at their first tab."""
    kind: PredictionKind = "sql"
    """With `rows`, each prediction is the text of a result table; with `code`, pandas code."""
    columns_used: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """By question index, the table's columns that the model claims to have used."""


@dataclass(frozen=True, slots=True)
class ScoringOptions:
    timeout: float = 30.0
    keep_distinct: bool = False
    plug_values: bool = False
    dialect: str | None = None
    verify: bool = False
    """Whether each pass is also tried on generated databases."""


@dataclass(frozen=True, slots=True)
class ClauseMatch:
    """Exact set match, with what the per-component accuracy and recall are averaged over."""

    exact: bool
    failed: tuple[Component, ...]
    in_gold: tuple[Component, ...]
    in_prediction: tuple[Component, ...]


@dataclass(frozen=True, slots=True)
class Verdict:
    """What one rule set makes of one prediction."""

    correct: bool | None
    """None for `gold_error`, `no_database` and `excluded`, which are never charged to the model."""
    status: Status
    error: str | None = None
    flags: tuple[Flag, ...] = ()
    clauses: ClauseMatch | None = None
    """None where the gold cannot be parsed or has no database."""
    counterexample: str | None = None
    """With `lucky_pass`: an SQL script that builds a database on which the prediction fails."""


class TableMetrics(NamedTuple):
    """QATCH's five measures of how near a result is to the gold's, each from 0 to 1."""

    cell_precision: float
    cell_recall: float
    tuple_cardinality: float
    tuple_constraint: float
    tuple_order: float | None
    """None where the gold's rows have no order."""


class Difference(NamedTuple):
    """One way in which a prediction departs from its gold."""

    kind: str
    """A key of `mistakes.MISTAKES`."""
    message: str
    """A sentence about the prediction, without its subject."""
    gold: str | None = None
    predicted: str | None = None
    """What each side has. With both, they are a confused pair."""


class Leftover(NamedTuple):
    """A token that only one of two queries has, and its place in that query in code points."""

    token: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """How a prediction departs from its gold, whatever the rule set."""

    gold_index: int
    """Which of the question's alternative golds it was compared with."""
    only_in_prediction: tuple[Leftover, ...]
    only_in_gold: tuple[Leftover, ...]
    parts: tuple[Part, ...] | None
    """The parts that differ; None where either query cannot be parsed."""
    differences: tuple[Difference, ...]
    """The likeliest cause first. A right prediction may have some too."""


class Doubt(NamedTuple):
    """One reason to think that a gold is wrong."""

    kind: str
    message: str
    """A sentence about the gold, without its subject."""


class Suspicion(NamedTuple):
    """How much a question's gold deserves a second look."""

    score: float
    """From 0 to 1. It ranks golds, and is not a probability."""
    reasons: tuple[Doubt, ...]
    """The strongest first."""
    agreeing: tuple[str, ...] = ()
    """The runs that agree on another answer."""


class CodeOutput(NamedTuple):
    """What became of pandas code: the text of its value, or the kind of its failure."""

    answer: str | None
    error_kind: str | None


@dataclass(frozen=True, slots=True)
class Result:
    index: int
    prediction: str
    hardness: Hardness | None
    verdicts: Mapping[Rules, Verdict]
    diagnosis: Diagnosis | None
    """None for anything but SQL, and when the caller asked for verdicts alone."""
    metrics: TableMetrics | None = None
    """None where the gold gives no result."""
    kind: PredictionKind = "sql"
    output: CodeOutput | None = None
    """Only for code that was run."""
    columns_used: tuple[str, ...] | None = None
    """As the model claims."""
    gold_doubts: tuple[Doubt, ...] = ()
    """What the gold and its database alone give away. Like `hardness`, the same in every run."""
    answer_digest: str | None = None
    """Of a wrong answer that ran. Runs that give the same answer have the same digest."""


@dataclass(frozen=True, slots=True)
class ScoredRun:
    name: str
    results: tuple[Result, ...]
    """In question order. A partial run has fewer than its dataset has questions."""
    rules: tuple[Rules, ...]
    """The rule sets that every result has a verdict for; the first is the one asked for."""
    options: ScoringOptions
