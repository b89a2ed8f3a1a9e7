"""`sqlsight evaluate`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sqlsight import library
from sqlsight.cli import options
from sqlsight.cli.progress import progress_bars
from sqlsight.cli.summary import print_summary, warn_of_missing_databases
from sqlsight.cli.terminal import tell


def evaluate(
    dataset: options.DatasetArgument,
    predictions: options.PredictionsArgument = None,
    databases: options.DatabasesOption = None,
    rules: options.RulesOption = "standard",
    output: Annotated[
        Path | None, Option(metavar="FILE", help="Write every result to a .jsonl, .csv or .xlsx file.")
    ] = None,
    keep_distinct: options.KeepDistinctOption = False,
    plug_values: options.PlugValuesOption = False,
    lite: options.LiteOption = False,
    timeout: options.TimeoutOption = options.DEFAULT_TIMEOUT,
    subset: options.SubsetOption = False,
    column: options.ColumnOption = None,
    dialect: options.DialectOption = None,
) -> None:
    """Score predictions and print their accuracy. Needs no server."""
    from sqlsight.formats import check_output

    if output:
        check_output(output, [dataset, *(predictions or ())])
    with progress_bars() as progress:
        results = library.evaluate(
            dataset,
            predictions or (),
            rules=rules,
            databases=databases,
            timeout=timeout,
            keep_distinct=keep_distinct,
            plug_values=plug_values,
            dialect=dialect,
            lite=lite,
            subset=subset,
            columns=options.column_roles(column),
            # The benchmarks' rules are for quoting a number, which is quicker without.
            diagnose=output is not None or rules == "standard",
            progress=progress,
        )
    warn_of_missing_databases(results.dataset, results.runs)
    print_summary(results.dataset, results.runs)
    if output:
        results.write(output)
        tell(f"Wrote {len(results):,} results to {output}")
