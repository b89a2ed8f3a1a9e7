"""Asks a configured model a stored dataset's questions, then scores and stores what it said."""

import json
import shutil
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from sqlsight.errors import InputError, SqlsightError
from sqlsight.formats.exports.whole_file import whole_file
from sqlsight.jobs.board import Board, Job
from sqlsight.jobs.messages import explain
from sqlsight.manager.errors import ConflictError
from sqlsight.manager.importing import ImportOptions, import_runs
from sqlsight.manager.replies import Transcript, reply_lines
from sqlsight.manager.store import Store
from sqlsight.manager.store.catalogue import check_name
from sqlsight.manager.store.entries import DatasetEntry, RunEntry
from sqlsight.manager.store.pages import to_json
from sqlsight.progress import Progress

if TYPE_CHECKING:
    from sqlsight.models import Outcome


@dataclass(frozen=True, slots=True)
class ModelRun:
    name: str
    model: str
    prompt: str | None
    limit: int | None

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    def continued(self, dataset: DatasetEntry) -> RunEntry | None:
        """The stored run that this one adds to. Raises if the name belongs to any other."""
        check_name(self.name, "run")
        run = next((run for run in dataset.runs if run.name == self.name), None)
        if run is None or (
            run.usage and run.usage.model == self.model and self.prompt in (None, run.usage.prompt)
        ):
            return run
        raise ConflictError(
            f"Dataset {dataset.name} already has a run named {self.name}, "
            "which this model and prompt did not make. Choose another name."
        )


def work(store: Store, job: Job, progress: Progress) -> None:
    from sqlsight.models import run_configured_model

    request, entry = ModelRun(**json.loads(job.arguments)), store.catalogue.dataset(job.subject)
    journal = _journal(store, entry, request)
    dataset = store.dataset(entry, progress)
    try:
        outcome = run_configured_model(
            dataset, request.model, journal, prompt=request.prompt, limit=request.limit, progress=progress
        )
    except InputError as error:
        raise InputError(str(error).replace(str(journal), f"The run {request.name}")) from None
    unanswered = SqlsightError("\n".join(outcome.problems))
    if outcome.run is None:
        raise unanswered

    def finish() -> None:
        journal.unlink(missing_ok=True)
        error = explain(unanswered, store.home) if outcome.problems else None
        Board(store).finish(job, "failed" if error else "done", error, _notes(outcome))

    # Asking may have taken hours, in which anything can have been renamed.
    entry = store.catalogue.dataset(job.subject)
    options = ImportOptions(
        entry.name,
        replace=request.continued(entry) is not None,
        transcripts={request.name: Transcript(request.model, outcome.prompt, outcome.replies)},
    )
    import_runs(store, dataset, [replace(outcome.run, name=request.name)], options, progress, finish)


def remove_orphaned_replies(store: Store) -> None:
    """Replies that are not stored yet may have been paid for, so they stay as long as their dataset."""
    folders = list((store.home / "replies").glob("*"))
    stored = {dataset.id for dataset in store.catalogue.datasets()}
    for folder in folders:
        if folder.name not in stored:
            shutil.rmtree(folder, ignore_errors=True)


def _journal(store: Store, dataset: DatasetEntry, request: ModelRun) -> Path:
    """The same for every job that makes this run from the same start, and holding all that they were told."""
    earlier = request.continued(dataset)
    start = [earlier.id] if earlier else []
    key = sha256(to_json([request.name, request.model, request.prompt, *start])).hexdigest()
    path = store.home / "replies" / dataset.id / f"{key}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    if earlier and not path.exists():
        with whole_file(path) as draft, draft.open("w") as file:
            file.writelines(reply_lines(store, dataset, earlier))
    return path


def _notes(outcome: "Outcome") -> list[str]:
    counts = {
        "Kept from before, and not asked again": outcome.reused,
        "Cut off at max_tokens, and scored as they stand": outcome.truncated,
        "Empty replies, which count as wrong": outcome.empty,
        "Not asked, because their table is absent": outcome.without_table,
    }
    return [
        f"The stored run answers {outcome.answered:,} of {outcome.questions:,} questions.",
        *(f"{label}: {count:,}" for label, count in counts.items() if count),
    ]
