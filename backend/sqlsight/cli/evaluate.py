"""`sqlsight evaluate`."""

from sqlsight.cli import options
from sqlsight.cli.gates import enforce, read_percent, runs_under
from sqlsight.cli.scoring import score_files, write_results
from sqlsight.cli.summary import print_summary


@options.with_scoring_options
def evaluate(
    scoring: options.Scoring,
    dataset: options.DatasetArgument,
    predictions: options.PredictionsArgument = None,
    output: options.ResultsOption = None,
    fail_under: options.FailUnderOption = None,
) -> None:
    """Score predictions and print their accuracy. Needs no server."""
    from sqlsight.formats import check_output

    least = read_percent(fail_under)
    if output:
        check_output(output, [dataset, *(predictions or ())])
    # The benchmarks' rules are for quoting a number, which is quicker without a diagnosis.
    diagnose = output is not None or scoring.rules == "standard"
    results = score_files(dataset, predictions or (), scoring, diagnose=diagnose)
    print_summary(results)
    write_results(results, output)
    enforce(runs_under(least, results.dataset, results.runs), least)
