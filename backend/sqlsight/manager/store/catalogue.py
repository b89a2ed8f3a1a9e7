"""What the store holds: one document per dataset, with its runs inside.

Everything else is immutable and visible only through these documents, so that one update publishes,
replaces or deletes all of it.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from pymongo.errors import DuplicateKeyError

from sqlsight.errors import InputError
from sqlsight.manager.errors import ConflictError, NotFoundError
from sqlsight.manager.mongodb.connection import Document, Mongo
from sqlsight.manager.store.entries import DatasetEntry, Review, RunEntry, Score, Usage, choices, gone
from sqlsight.manager.store.sessions import new_id
from sqlsight.records import ScoringOptions

NAME_LENGTH = 200
STILL_READ_FOR = timedelta(minutes=1)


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
        raise NotFoundError(f"There is no dataset named {name}. {choices(self.datasets(), 'datasets')}")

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
            try:
                entry = revise(earlier := _decode(current))
            except NotFoundError:
                # What it was reading, such as a run, may have gone with a change that came between.
                if self.mongo.datasets.find_one({"revision": current["revision"]}):
                    raise
                continue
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
                raise gone("dataset")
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
            raise gone("dataset")

    def remove_run(self, run_id: str) -> None:
        if not self._update({"runs.id": run_id}, {"$pull": {"runs": {"id": run_id}}}):
            raise gone("run")

    def _swap(self, current: Document, entry: DatasetEntry) -> bool:
        unchanged = {"revision": current["revision"]}
        return bool(self.mongo.datasets.replace_one(unchanged, _encode(entry)).matched_count)

    def _document(self, wanted: Document, kind: str) -> Document:
        with suppress(UnicodeEncodeError):  # JSON can carry half a character, and BSON cannot.
            if document := self.mongo.datasets.find_one(wanted):
                return document
        raise gone(kind)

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
