"""`sqlsight report`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sqlsight.cli import options
from sqlsight.cli.gates import enforce, read_percent, runs_under
from sqlsight.cli.scoring import score_files
from sqlsight.cli.terminal import tell


@options.with_scoring_options
def report(
    scoring: options.Scoring,
    dataset: options.DatasetArgument,
    output: Annotated[Path, Option(metavar="FILE.html", help="The file to write.")],
    predictions: options.PredictionsArgument = None,
    fail_under: options.FailUnderOption = None,
) -> None:
    """Write scores, mistakes and examples as one HTML file. Later runs are compared with the first."""
    from sqlsight.formats import PAGE_SUFFIXES, check_output

    least = read_percent(fail_under)
    check_output(output, [dataset, *(predictions or ())], PAGE_SUFFIXES)
    results = score_files(dataset, predictions or (), scoring)
    # Only the last folder, since a report is passed on and the rest of the path is the user's own affair.
    path = dataset.resolve()
    results.write_report(output, title=f"{path.parent.name}/{path.name}" if path.is_file() else path.name)
    tell(f"Wrote {output}")
    enforce(runs_under(least, results.dataset, results.runs), least)
