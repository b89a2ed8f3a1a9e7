"""What `evaluate`, `compare` and `report` all do with their files."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sqlsight import library
from sqlsight.cli.options import Scoring, column_roles
from sqlsight.cli.progress import progress_bars
from sqlsight.cli.summary import is_code
from sqlsight.cli.terminal import tell
from sqlsight.library.results import Results
from sqlsight.records import Dataset, ScoredRun

_NAMES_SHOWN = 5


def score_files(
    dataset: Path, predictions: Sequence[str], scoring: Scoring, *, diagnose: bool = True
) -> Results:
    with progress_bars() as progress:
        results = library.evaluate(
            dataset,
            predictions,
            rules=scoring.rules,
            databases=scoring.databases,
            timeout=scoring.timeout,
            keep_distinct=scoring.keep_distinct,
            plug_values=scoring.plug_values,
            dialect=scoring.dialect,
            verify=scoring.verify,
            lite=scoring.lite,
            subset=scoring.subset,
            columns=column_roles(scoring.column),
            diagnose=diagnose,
            progress=progress,
        )
    warn_of_inputs(results.dataset, results.runs)
    if results.review_note:
        tell(results.review_note)
    return results


def warn_of_inputs(dataset: Dataset, runs: Sequence[ScoredRun]) -> None:
    """Of what would make a score mean something else than it seems to."""
    _warn_of_missing_databases(dataset, runs)
    for run in runs if dataset.table_qa and not dataset.lite else ():
        # DataBench's submissions come in pairs: predictions.txt and predictions_lite.txt.
        if re.search(r"predictions?[-_]lite$", run.name, re.IGNORECASE) and not is_code(run):
            tell(f"Warning: {run.name} is scored against the full tables' answers. Did you mean --lite?")


def _warn_of_missing_databases(dataset: Dataset, runs: Sequence[ScoredRun]) -> None:
    if dataset.table_qa and not any(map(is_code, runs)):
        return  # Typed answers need no tables.
    missing = Counter(it.database for it in dataset.questions if it.database not in dataset.databases)
    if missing:
        names = ", ".join(list(missing)[:_NAMES_SHOWN]) + (", ..." if len(missing) > _NAMES_SHOWN else "")
        loss = (
            "questions' code is not scored. These tables"
            if dataset.table_qa
            else "questions are not scored. These databases"
        )
        tell(f"Warning: {missing.total():,} {loss} were not found: {names}")


def write_results(results: Results, output: Path | None) -> None:
    if output:
        results.write(output)
        tell(f"Wrote {len(results):,} results to {output}")
