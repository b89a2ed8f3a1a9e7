"""Replaces some results of a stored run. It keeps its id, and what was imported stays as it is."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from sqlsight.manager.scoring import score
from sqlsight.manager.store import Store
from sqlsight.manager.store.encoding import encode_result
from sqlsight.manager.store.entries import DatasetEntry, RunEntry
from sqlsight.manager.store.pages import to_json
from sqlsight.manager.store.sessions import Claim, new_id
from sqlsight.manager.writing import write_run_columns
from sqlsight.progress import Progress
from sqlsight.records import Dataset, Question, Result, Run, ScoredRun, ScoringOptions


def revised_run(
    store: Store,
    claim: Claim,
    dataset: DatasetEntry,
    questions: Sequence[Question],
    run: RunEntry,
    replacements: Mapping[int, Result],
) -> RunEntry:
    """Its next revision, written but not yet published. That holds every result replaced so far."""
    owner = claim.hold(new_id())
    stored = enumerate(store.results(dataset, run, range(dataset.questions)))
    results = [replacements.get(index, result) for index, result in stored]
    indexes = sorted(replacements.keys() | store.replaced(run))
    replaced = filter(None, (results[index] for index in indexes))
    store.pages.write(owner, "replaced", [to_json(indexes)])
    store.pages.write_rows(owner, "results", map(encode_result, replaced))
    scores = write_run_columns(store, owner, questions, results, run.rules)
    return replace(run, revision=owner, scores=scores)


def as_run(run: RunEntry, results: Mapping[int, Result]) -> Run:
    """The predictions that these results came from, under the given indexes."""
    claims = {index: it.columns_used for index, it in results.items() if it.columns_used is not None}
    predictions = {index: it.prediction for index, it in results.items()}
    return Run(run.name, predictions, run.one_per_line, run.kind, claims)


def score_again(
    store: Store,
    dataset: DatasetEntry,
    questions: Sequence[Question],
    wanted: Collection[tuple[RunEntry, Mapping[int, Result]]],
    progress: Progress,
    *,
    diagnose: bool = True,
) -> Iterator[tuple[RunEntry, ScoredRun]]:
    """Scores and verifies these results' predictions as their runs were scored, but on these questions."""
    names = {questions[index].database for _, results in wanted for index in results}
    whole = Dataset(
        tuple(questions), store.databases(dataset, names, progress), dataset.benchmark, dataset.lite
    )
    for rules, options in dict.fromkeys((run.rules, _verifying(run)) for run, _ in wanted):
        alike = [it for it in wanted if (it[0].rules, _verifying(it[0])) == (rules, options)]
        runs = [as_run(*it) for it in alike]
        scored = score(store, whole, runs, rules, options, diagnose=diagnose, progress=progress)
        yield from zip((run for run, _ in alike), scored, strict=True)


def _verifying(run: RunEntry) -> ScoringOptions:
    return replace(run.options, verify=run.options.verify or run.kind == "sql")
