"""An open store, and the records in it."""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from pymongo.errors import PyMongoError

from sqlsight.errors import SetupError
from sqlsight.manager.errors import NotFoundError
from sqlsight.manager.mongodb.connection import connect, home_folder
from sqlsight.manager.store.catalogue import Catalogue
from sqlsight.manager.store.changes import Changes, GoldChange
from sqlsight.manager.store.encoding import decode_question, decode_result
from sqlsight.manager.store.entries import DatasetEntry, RunEntry
from sqlsight.manager.store.files import Files, Transfer
from sqlsight.manager.store.pages import Pages
from sqlsight.manager.store.question_keys import question_keys
from sqlsight.manager.store.sessions import Claim, Session, open_session
from sqlsight.manager.store.sweep import sweep
from sqlsight.manager.store.upkeep import make_ready, read_format
from sqlsight.progress import Progress, silent
from sqlsight.records import Database, Dataset, ForeignKey, Question, Result, Rules, ScoredRun

Manifest = dict[str, dict[str, Any] | None]
"""By database name: its files' hashes and sizes, and its keys. None for one that was not found."""


@contextmanager
def open_store(progress: Progress = silent) -> Iterator["Store"]:
    """The store that SQLSIGHT_HOME and SQLSIGHT_MONGODB_URL select."""
    home = home_folder()
    with ExitStack() as stack:
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            mongo = stack.enter_context(connect(home, progress))
            read_format(mongo)
            session = stack.enter_context(open_session(mongo, home))
        except OSError as error:
            raise SetupError(
                f"The store in {home} cannot be opened: {error}. "
                "Set SQLSIGHT_HOME to a folder you can write to."
            ) from error
        store = Store(home, session)
        make_ready(store, progress)
        yield store


class Store:
    def __init__(self, home: Path, session: Session) -> None:
        self.home = home
        self.session = session
        self.mongo = session.mongo
        self.catalogue = Catalogue(self.mongo)
        self.pages = Pages(self.mongo)
        self.files = Files(session, home / "databases")
        # Pages never change, so these never go stale.
        self.manifest = lru_cache(64)(self._read_manifest)
        self.question_keys = lru_cache(4)(self._read_question_keys)
        self._changes = lru_cache(16)(self._read_changes)
        self._replaced = lru_cache(64)(self._read_replaced)
        self._search_texts = lru_cache(4)(self._read_search_texts)

    @contextmanager
    def writing(self) -> Iterator[Claim]:
        """Whatever is written under the claim and not published by the end of the block is removed."""
        try:
            with self.session.claim() as claim:
                yield claim
        finally:
            # What was published stands even if this fails, and a later sweep makes up for it.
            with suppress(PyMongoError):
                self.sweep()

    @contextmanager
    def reading(self, dataset: DatasetEntry) -> Iterator[None]:
        """Keeps this revision for a long read, however often the dataset is revised meanwhile."""
        with self.session.claim() as claim:
            claim.hold_all([dataset.latest, *(run.latest for run in dataset.runs)])
            yield

    def sweep(self) -> None:
        sweep(self.session, self.files)

    def delete_dataset(self, dataset_id: str) -> None:
        self.catalogue.remove_dataset(dataset_id)
        self.sweep()

    def delete_run(self, run_id: str) -> None:
        self.catalogue.remove_run(run_id)
        self.sweep()

    def dataset(self, dataset: DatasetEntry, progress: Progress) -> Dataset:
        """All of it, as it was imported."""
        databases = self.databases(dataset, self.manifest(dataset.id), progress)
        questions = tuple(self.imported_questions(dataset.id, range(dataset.questions)))
        return Dataset(questions, databases, dataset.benchmark, dataset.lite)

    def questions(self, dataset: DatasetEntry, indexes: Sequence[int] | None = None) -> Iterator[Question]:
        """With the golds that the runs are scored against."""
        return self.changed_questions(dataset, _within(dataset, indexes), self.changes(dataset))

    def changed_questions(
        self, dataset: DatasetEntry, indexes: Sequence[int], changes: Changes
    ) -> Iterator[Question]:
        imported = zip(indexes, self.imported_questions(dataset.id, indexes), strict=True)
        return (changes[index].applied_to(it) if index in changes else it for index, it in imported)

    def imported_questions(self, dataset_id: str, indexes: Sequence[int]) -> Iterator[Question]:
        return map(decode_question, self.pages.read_rows(dataset_id, "questions", indexes))

    def changes(self, dataset: DatasetEntry) -> Changes:
        return self._changes(dataset.review.id) if dataset.review else {}

    def replaced(self, run: RunEntry) -> dict[int, int]:
        """The questions whose results its revision holds, each with its row there."""
        return self._replaced(run.revision) if run.revision else {}

    def results(
        self, dataset: DatasetEntry, run: RunEntry, indexes: Sequence[int]
    ) -> Iterator[Result | None]:
        """None where a partial run has no prediction."""
        dataset.check_indexes(indexes)
        places = self.replaced(run)
        imported = self.pages.read_rows(run.id, "results", [at for at in indexes if at not in places])
        revised = self.pages.read_rows(run.latest, "results", [places[at] for at in indexes if at in places])
        rows = (next(revised if index in places else imported) for index in indexes)
        return (row and decode_result(row) for row in rows)

    def scored_run(self, dataset: DatasetEntry, run: RunEntry) -> ScoredRun:
        results = filter(None, self.results(dataset, run, range(dataset.questions)))
        return ScoredRun(run.name, tuple(results), run.rules, run.options)

    def answered(self, dataset: DatasetEntry, run: RunEntry, index: int) -> tuple[Question, Result]:
        result = next(self.results(dataset, run, [index]))
        if result is None:
            raise NotFoundError(f"Run {run.name} has no prediction for question {index}.")
        return next(self.questions(dataset, [index])), result

    def databases(
        self, dataset: DatasetEntry, names: Collection[str], progress: Progress
    ) -> dict[str, Database]:
        """Those of them that the dataset has, as local files."""
        stored = {name: entry for name, entry in self.manifest(dataset.id).items() if entry and name in names}
        total = sum(size for entry in stored.values() for _, size in entry["files"])
        transfer = Transfer("Fetching databases", total, progress)
        databases = {}
        for name, entry in stored.items():
            suffix = entry.get("suffix", ".sqlite")
            path, *suite = (self.files.fetch(sha256, suffix, transfer) for sha256, _ in entry["files"])
            keys = entry["foreign_keys"]
            foreign_keys = None if keys is None else tuple(map(ForeignKey._make, keys))
            databases[name] = Database(path, tuple(suite), foreign_keys)
        return databases

    def question_columns(self, dataset: DatasetEntry) -> bytes:
        return self.pages.read(dataset.latest, "columns")

    def run_columns(self, run: RunEntry, rules: Rules | None) -> bytes:
        return self.pages.read(run.latest, f"columns/{run.choose_rules(rules)}")

    def tables(self, dataset: DatasetEntry, database: str) -> bytes:
        manifest = self.manifest(dataset.id)
        if not manifest.get(database):
            raise NotFoundError(f"Dataset {dataset.name} has no file for the database {database}.")
        return self.pages.read(dataset.id, "tables", list(manifest).index(database))

    def search(self, dataset: DatasetEntry, run: RunEntry, text: str) -> list[int]:
        """The questions whose text, gold or prediction holds `text`, in any letter case."""
        wanted = text.casefold()
        rows = zip(self._search_texts(dataset.latest), self._search_texts(run.id), strict=True)
        return [
            index for index, (asked, answered) in enumerate(rows) if wanted in asked or wanted in answered
        ]

    def _read_manifest(self, dataset_id: str) -> Manifest:
        return dict(json.loads(self.pages.read(dataset_id, "databases")))

    def _read_question_keys(self, dataset_id: str) -> list[str]:
        count = self.catalogue.dataset(dataset_id).questions
        return question_keys(self.imported_questions(dataset_id, range(count)))

    def _read_changes(self, owner: str) -> Changes:
        stored = json.loads(self.pages.read(owner, "changes"))
        return {index: GoldChange(action, tuple(golds)) for index, (action, golds) in stored}

    def _read_replaced(self, owner: str) -> dict[int, int]:
        return {index: row for row, index in enumerate(json.loads(self.pages.read(owner, "replaced")))}

    def _read_search_texts(self, owner: str) -> list[str]:
        return list(json.loads(self.pages.read(owner, "search")))


def _within(dataset: DatasetEntry, indexes: Sequence[int] | None) -> Sequence[int]:
    if indexes is None:
        return range(dataset.questions)
    dataset.check_indexes(indexes)
    return indexes
