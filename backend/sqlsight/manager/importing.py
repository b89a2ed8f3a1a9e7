"""Scores runs and stores them with their dataset: all of it, or nothing."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlsight import evaluation
from sqlsight.manager.errors import ConflictError
from sqlsight.manager.replies import Transcript, write_replies
from sqlsight.manager.review.rescoring import Rescorer
from sqlsight.manager.scoring import score
from sqlsight.manager.store import Store
from sqlsight.manager.store.catalogue import check_name, with_runs
from sqlsight.manager.store.entries import DatasetEntry, RunEntry
from sqlsight.manager.writing import write_dataset, write_run
from sqlsight.manager.writing.snapshot import Snapshot, take_snapshot
from sqlsight.progress import Progress, silent
from sqlsight.records import Dataset, Rules, Run, ScoredRun, ScoringOptions


@dataclass(frozen=True, slots=True)
class ImportOptions:
    name: str
    replace: bool = False
    rules: Rules = "standard"
    """Shown first. `standard` and the benchmark's own are always scored."""
    scoring: ScoringOptions = field(default_factory=ScoringOptions)
    note: str | None = None
    run_notes: Mapping[str, str] = field(default_factory=dict)
    gaps: Mapping[str, str] = field(default_factory=dict)
    transcripts: Mapping[str, Transcript] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Imported:
    entry: DatasetEntry
    dataset: Dataset
    """With the golds that the runs were scored against, which a review may have changed."""
    runs: list[ScoredRun]


def import_runs(
    store: Store,
    dataset: Dataset,
    runs: Sequence[Run],
    options: ImportOptions,
    progress: Progress = silent,
    on_published: Callable[[], object] = lambda: None,
    on_written: Callable[[list[str]], object] = lambda _: None,
) -> Imported:
    """`on_written` is told the ids of the dataset and runs that are about to be published.

    `on_published` comes before the clearing up, which may be long, and may be cut short at no loss.
    """
    with _checked(store, dataset, runs, options, progress) as (snapshot, stored), store.writing() as claim:
        rules = _rule_sets(dataset, options)
        scored = score(
            store, snapshot.dataset, runs, rules, options.scoring, progress=progress, hashes=snapshot.hashes
        )
        written = (
            None if stored else write_dataset(store, claim, snapshot, options.name, options.note, progress)
        )
        written = written and replace(written, gaps=dict(options.gaps))
        entries = []
        for run, scored_run in zip(runs, scored, strict=True):
            run_id, scores = write_run(store, claim, scored_run, dataset.questions, progress)
            transcript = options.transcripts.get(run.name)
            usage = write_replies(store, run_id, transcript, len(dataset.questions)) if transcript else None
            entries.append(
                RunEntry(
                    id=run_id,
                    name=run.name,
                    created=datetime.now(UTC),
                    note=options.run_notes.get(run.name),
                    predictions=len(run.predictions),
                    kind=run.kind,
                    one_per_line=run.one_per_line,
                    scores=scores,
                    options=options.scoring,
                    versions=evaluation.versions(table_qa=dataset.table_qa),
                    usage=usage,
                    has_doubts=True,
                )
            )

        rescorer = Rescorer(store, claim, progress)

        def revise(current: DatasetEntry | None) -> DatasetEntry:
            # Asked again, since others may have changed the store during the scoring.
            target = _same_dataset(current, snapshot, runs, options) or written
            if target is None:
                raise ConflictError(
                    f"Dataset {options.name} was deleted, renamed or replaced during the import."
                )
            if current and target is written:
                # The review of the dataset that it replaces holds for each gold that is still the same.
                return rescorer.as_decided(with_runs(replace(target, first_id=current.lineage), entries))
            return with_runs(target, rescorer.joining(target, entries))

        on_written([it.id for it in (written, *entries) if it])
        claim.confirm()
        entry = store.catalogue.publish(options.name, revise)
        on_published()
        if entry.review:
            dataset = replace(dataset, questions=tuple(store.questions(entry)))
            scored = [store.scored_run(entry, entry.run(run.name)) for run in runs]
        return Imported(entry, dataset, scored)


def check_import(store: Store, dataset: Dataset, runs: Sequence[Run], options: ImportOptions) -> bool:
    """Raises what would refuse this import before scoring. True if it would add to a stored dataset."""
    if _namesake(store, dataset, runs, options) is None:
        return False  # With nothing to compare them to, gigabytes need not be hashed.
    with _checked(store, dataset, runs, options, silent) as (_, stored):
        return stored is not None


@contextmanager
def _checked(
    store: Store, dataset: Dataset, runs: Sequence[Run], options: ImportOptions, progress: Progress
) -> Iterator[tuple[Snapshot, DatasetEntry | None]]:
    current = _namesake(store, dataset, runs, options)
    with TemporaryDirectory(dir=store.session.folder) as scratch:
        snapshot = take_snapshot(dataset, store.files, Path(scratch), progress)
        yield snapshot, _same_dataset(current, snapshot, runs, options)


def _namesake(
    store: Store, dataset: Dataset, runs: Sequence[Run], options: ImportOptions
) -> DatasetEntry | None:
    """The stored dataset of this name, once the names and options have proved usable."""
    evaluation.check_options(_rule_sets(dataset, options), options.scoring)
    evaluation.check_fit(dataset, _rule_sets(dataset, options), options.scoring)
    for run in runs:
        check_name(run.name, "run")
    return store.catalogue.find(options.name)


def _rule_sets(dataset: Dataset, options: ImportOptions) -> list[Rules]:
    official = "databench" if dataset.table_qa else dataset.benchmark
    wanted: list[Rules] = [options.rules, "standard", official or "standard"]
    return list(dict.fromkeys(wanted))


def _same_dataset(
    current: DatasetEntry | None, snapshot: Snapshot, runs: Sequence[Run], options: ImportOptions
) -> DatasetEntry | None:
    """`current`, if the runs can join it. Raises if the import would overwrite what it may not."""
    if current is None:
        return None
    incoming = {run.name for run in runs}
    if current.fingerprint == snapshot.fingerprint:
        taken = [run.name for run in current.runs if run.name in incoming]
        if taken and not options.replace:
            raise ConflictError(
                f"Dataset {current.name} already has {_runs(taken)}. "
                "Use --replace to overwrite, or another run name (NAME=FILE)."
            )
        return current
    different = f"The stored dataset {current.name} has other questions or databases than these."
    if not options.replace:
        raise ConflictError(f"{different} Choose another name, or use --replace to overwrite it.")
    if lost := [run.name for run in current.runs if run.name not in incoming]:
        raise ConflictError(
            f"{different} Replacing it would lose {_runs(lost)}. Import those predictions too, "
            "choose another name, or delete the dataset first."
        )
    return None


def _runs(names: Sequence[str]) -> str:
    return f"the run {names[0]}" if len(names) == 1 else f"the runs {', '.join(names)}"
