"""What the catalogue says of a dataset and of each of its runs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from sqlsight.errors import InputError
from sqlsight.manager.errors import NotFoundError
from sqlsight.manager.store.question_keys import digest
from sqlsight.records import Benchmark, GoldAction, PredictionKind, Rules, ScoringOptions
from sqlsight.result_records import review_note


@dataclass(frozen=True, slots=True)
class Score:
    rules: Rules
    right: int
    scored: int
    exact: int
    compared: int
    format_errors: int
    lucky: int = 0
    unverified: int = 0
    """Passes that could not be tried. Both counts are whole only once the run is verified."""


@dataclass(frozen=True, slots=True)
class Review:
    """The changes to a dataset's golds that its scores rest on."""

    id: str
    corrected: int
    accepted: int
    excluded: int

    def __str__(self) -> str:
        counts = Counter[GoldAction](
            {"correct": self.corrected, "accept": self.accepted, "exclude": self.excluded}
        )
        return review_note(counts.elements()) or ""


@dataclass(frozen=True, slots=True)
class Usage:
    """How sqlsight asked a model for a run."""

    model: str
    prompt: str
    median_latency: float
    prompt_tokens: int | None
    reply_tokens: int | None
    """In all; None unless the model counted them for every reply."""


@dataclass(frozen=True, slots=True)
class RunEntry:
    id: str
    name: str
    created: datetime
    note: str | None
    predictions: int
    kind: PredictionKind
    one_per_line: bool
    scores: tuple[Score, ...]
    options: ScoringOptions
    versions: dict[str, str] = field(hash=False)
    usage: Usage | None = None
    first_id: str | None = None
    """Of the earliest run that this one took the place of."""
    revision: str | None = None
    """What holds the results that verifying or re-scoring replaced, and the columns that follow from them."""
    before_review: tuple[Score, ...] = ()
    """Its scores on the original golds, while any is changed."""
    has_doubts: bool = False
    """Whether its results say what they can about the golds. Those of format 1 do not."""

    @property
    def latest(self) -> str:
        return self.revision or self.id

    @property
    def unverified(self) -> bool:
        """Whether it can be verified, and has not been."""
        return self.kind == "sql" and not self.options.verify

    @property
    def rules(self) -> tuple[Rules, ...]:
        return tuple(score.rules for score in self.scores)

    @property
    def lineage(self) -> str:
        """What a user's annotations belong to: it outlasts renaming and replacing."""
        return self.first_id or self.id

    def choose_rules(self, rules: Rules | None) -> Rules:
        if rules is not None and rules not in self.rules:
            raise InputError(f"Run {self.name} was scored under {' and '.join(self.rules)}, not {rules}.")
        return rules or self.rules[0]

    def rules_or_first(self, rules: Rules) -> Rules:
        return rules if rules in self.rules else self.rules[0]


@dataclass(frozen=True, slots=True)
class DatasetEntry:
    id: str
    name: str
    created: datetime
    note: str | None
    benchmark: Benchmark | None
    questions: int
    fingerprint: str
    """Equal for datasets on which any run scores the same."""
    has_text: bool
    files: list[str]
    table_qa: bool = False
    lite: bool = False
    maps: dict[str, str] = field(default_factory=dict)
    """The id of each question map that has been laid out, by its name."""
    runs: tuple[RunEntry, ...] = ()
    gaps: dict[str, str] = field(default_factory=dict)
    """In a generated checklist, why a category has no tests."""
    first_id: str | None = None
    """Of the earliest dataset that this one took the place of."""
    review: Review | None = None
    retired: dict[str, datetime] = field(default_factory=dict)
    """Earlier revisions, each kept until a time by which its readers will have finished."""

    def __hash__(self) -> int:
        return hash(self.revision)

    @property
    def latest(self) -> str:
        return self.review.id if self.review else self.id

    @property
    def revision(self) -> str:
        """Changes with the golds, the runs and their results."""
        return digest([self.latest, *((run.name, run.latest) for run in self.runs)])

    @property
    def owners(self) -> set[str]:
        """Of all the pages that it names."""
        runs = (owner for run in self.runs for owner in (run.id, run.latest))
        return {self.id, self.latest, *runs, *self.maps.values(), *self.still_read()}

    def still_read(self) -> dict[str, datetime]:
        return {owner: until for owner, until in self.retired.items() if until > datetime.now(UTC)}

    def check_indexes(self, indexes: Sequence[int]) -> None:
        if indexes and not 0 <= min(indexes) <= max(indexes) < self.questions:
            raise NotFoundError(f"The questions of {self.name} are numbered 0 to {self.questions - 1}.")

    def run_by_id(self, run_id: str) -> RunEntry:
        if run := next((run for run in self.runs if run.id == run_id), None):
            return run
        raise gone("run")

    @property
    def lineage(self) -> str:
        """What saved selections belong to: it outlasts renaming and replacing."""
        return self.first_id or self.id

    def run(self, name: str) -> RunEntry:
        for run in self.runs:
            if run.name == name:
                return run
        raise NotFoundError(f"Dataset {self.name} has no run named {name}. {choices(self.runs, 'runs')}")


def gone(kind: str) -> NotFoundError:
    return NotFoundError(f"There is no such {kind}. It may have been deleted or replaced.")


def choices(entries: Sequence[DatasetEntry | RunEntry], plural: str) -> str:
    names = ", ".join(entry.name for entry in entries)
    return f"The stored {plural} are: {names}." if names else "Add one with `sqlsight import`."
