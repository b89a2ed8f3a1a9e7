"""What `evaluate`, `compare` and `report` all do with their files."""

from collections.abc import Sequence
from pathlib import Path

from sqlsight import library
from sqlsight.cli.options import Scoring, column_roles
from sqlsight.cli.progress import progress_bars
from sqlsight.cli.summary import warn_of_missing_databases
from sqlsight.cli.terminal import tell
from sqlsight.library.results import Results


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
    warn_of_missing_databases(results.dataset, results.runs)
    return results


def write_results(results: Results, output: Path | None) -> None:
    if output:
        results.write(output)
        tell(f"Wrote {len(results):,} results to {output}")
