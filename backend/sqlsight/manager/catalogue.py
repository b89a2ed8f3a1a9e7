"""What the store holds: one document per dataset, with its runs inside.

Everything else is immutable and visible only through these documents, so that one update publishes,
replaces or deletes all of it.
"""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from pymongo.errors import DuplicateKeyError

from sqlsight.errors import InputError
from sqlsight.manager.connection import Document, Mongo
from sqlsight.manager.errors import ConflictError, NotFoundError
from sqlsight.manager.question_keys import digest
from sqlsight.manager.sessions import new_id
from sqlsight.records import Benchmark, PredictionKind, Rules, ScoringOptions

NAME_LENGTH = 200
STILL_READ_FOR = timedelta(minutes=1)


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
        counts = {
            "corrected": self.corrected,
            "with an alternative": self.accepted,
            "excluded": self.excluded,
        }
        listed = ", ".join(f"{count:,} {words}" for words, count in counts.items() if count)
        return f"Scores rest on reviewed golds: {listed}."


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
        raise _gone("run")

    @property
    def lineage(self) -> str:
        """What saved selections belong to: it outlasts renaming and replacing."""
        return self.first_id or self.id

    def run(self, name: str) -> RunEntry:
        for run in self.runs:
            if run.name == name:
                return run
        raise NotFoundError(f"Dataset {self.name} has no run named {name}. {_choices(self.runs, 'runs')}")


def check_name(name: str, kind: Literal["dataset", "run", "selection"]) -> None:
    if not name.strip() or len(name) > NAME_LENGTH or not name.isprintable():
        raise InputError(
            f"{name[:NAME_LENGTH]!r} cannot name a {kind}: use 1 to {NAME_LENGTH} printable characters."
        )


@dataclass(frozen=True, slots=True)
class Catalogue:
    mongo: Mongo

    def datasets(self) -> list[DatasetEntry]:
        return [_decode(document) for document in self.mongo.datasets.find(sort=["created"])]

    def find(self, name: str) -> DatasetEntry | None:
        check_name(name, "dataset")
        document = self.mongo.datasets.find_one({"name": name})
        return None if document is None else _decode(document)

    def named(self, name: str) -> DatasetEntry:
        if dataset := self.find(name):
            return dataset
        raise NotFoundError(f"There is no dataset named {name}. {_choices(self.datasets(), 'datasets')}")

    def dataset(self, dataset_id: str) -> DatasetEntry:
        return _decode(self._document({"id": dataset_id}, "dataset"))

    def run(self, run_id: str) -> tuple[DatasetEntry, RunEntry]:
        dataset = _decode(self._document({"runs.id": run_id}, "run"))
        return dataset, dataset.run_by_id(run_id)

    def publish(self, name: str, revise: Callable[[DatasetEntry | None], DatasetEntry]) -> DatasetEntry:
        """Stores what `revise` makes of the entry with this name, asking again if another came between."""
        while True:
            current = self.mongo.datasets.find_one({"name": name})
            earlier = None if current is None else _decode(current)
            entry = _inheriting(revise(earlier), earlier)
            if current is None:
                try:
                    self.mongo.datasets.insert_one(_encode(entry))
                except DuplicateKeyError:
                    continue
                return entry
            if self._swap(current, entry):
                return entry

    def revise(self, dataset_id: str, revise: Callable[[DatasetEntry], DatasetEntry]) -> DatasetEntry:
        """The same for new revisions of a dataset's golds or runs. Those that they follow stay a while."""
        while True:
            current = self._document({"id": dataset_id}, "dataset")
            entry = revise(earlier := _decode(current))
            retiring = earlier.owners - entry.owners - earlier.retired.keys()
            retired = earlier.still_read() | dict.fromkeys(retiring, datetime.now(UTC) + STILL_READ_FOR)
            if self._swap(current, entry := replace(entry, retired=retired)):
                return entry

    def publish_map(self, dataset_id: str, name: str, map_id: str) -> None:
        self._update({"id": dataset_id, f"maps.{name}": None}, {"$set": {f"maps.{name}": map_id}})

    def rename_dataset(self, dataset_id: str, name: str) -> None:
        check_name(name, "dataset")
        try:
            if not self._update({"id": dataset_id}, {"$set": {"name": name}}):
                raise _gone("dataset")
        except DuplicateKeyError:
            raise ConflictError(f"There is already a dataset named {name}.") from None

    def rename_run(self, run_id: str, name: str) -> None:
        check_name(name, "run")
        name_is_free = {"$not": {"$elemMatch": {"name": name, "id": {"$ne": run_id}}}}
        change = {"$set": {"runs.$[run].name": name}}
        if not self._update({"runs.id": run_id, "runs": name_is_free}, change, [{"run.id": run_id}]):
            dataset, _ = self.run(run_id)
            raise ConflictError(f"Dataset {dataset.name} already has a run named {name}.")

    def remove_dataset(self, dataset_id: str) -> None:
        if not self.mongo.datasets.delete_one({"id": dataset_id}).deleted_count:
            raise _gone("dataset")

    def remove_run(self, run_id: str) -> None:
        if not self._update({"runs.id": run_id}, {"$pull": {"runs": {"id": run_id}}}):
            raise _gone("run")

    def _swap(self, current: Document, entry: DatasetEntry) -> bool:
        unchanged = {"revision": current["revision"]}
        return bool(self.mongo.datasets.replace_one(unchanged, _encode(entry)).matched_count)

    def _document(self, wanted: Document, kind: str) -> Document:
        if document := self.mongo.datasets.find_one(wanted):
            return document
        raise _gone(kind)

    def _update(
        self, wanted: Document, change: Document, array_filters: list[Document] | None = None
    ) -> bool:
        revised = {**change, "$set": {**change.get("$set", {}), "revision": new_id()}}
        return bool(
            self.mongo.datasets.update_one(wanted, revised, array_filters=array_filters).matched_count
        )


def with_runs(dataset: DatasetEntry, runs: Sequence[RunEntry]) -> DatasetEntry:
    """A run takes the place of its namesake."""
    return replace(dataset, runs=tuple({run.name: run for run in (*dataset.runs, *runs)}.values()))


def _inheriting(entry: DatasetEntry, earlier: DatasetEntry | None) -> DatasetEntry:
    """A dataset or run carries on the lineage of the namesake that it replaces."""
    if earlier is None:
        return entry
    lineages = {run.name: run.lineage for run in earlier.runs}
    runs = tuple(replace(run, first_id=lineages.get(run.name)) for run in entry.runs)
    return replace(entry, first_id=earlier.lineage, runs=runs)


def _encode(entry: DatasetEntry) -> Document:
    return {**asdict(entry), "revision": new_id()}


def _decode(document: Document) -> DatasetEntry:
    fields = {name: value for name, value in document.items() if name not in ("_id", "revision")}
    fields["runs"] = tuple(map(_decode_run, fields["runs"]))
    fields["review"] = fields.get("review") and Review(**fields["review"])
    return DatasetEntry(**fields)


def _decode_run(run: Document) -> RunEntry:
    for name in ("scores", "before_review"):
        run[name] = tuple(Score(**score) for score in run.get(name, ()))
    run["options"] = ScoringOptions(**run["options"])
    run["usage"] = run.get("usage") and Usage(**run["usage"])
    return RunEntry(**run)


def _gone(kind: str) -> NotFoundError:
    return NotFoundError(f"There is no such {kind}. It may have been deleted or replaced.")


def _choices(entries: Sequence[DatasetEntry | RunEntry], plural: str) -> str:
    names = ", ".join(entry.name for entry in entries)
    return f"The stored {plural} are: {names}." if names else "Add one with `sqlsight import`."
