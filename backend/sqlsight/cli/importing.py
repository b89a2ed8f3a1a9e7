"""`sqlsight import`."""

import json
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sqlsight.cli import options
from sqlsight.cli.progress import progress_bars
from sqlsight.cli.scoring import warn_of_inputs
from sqlsight.cli.storage import opened_store
from sqlsight.cli.summary import print_summary
from sqlsight.cli.terminal import tell
from sqlsight.library.results import Results
from sqlsight.records import ScoringOptions

if TYPE_CHECKING:
    from sqlsight.manager.store import Store
    from sqlsight.manager.store.entries import DatasetEntry


@options.with_scoring_options
def import_files(
    scoring: options.Scoring,
    dataset: options.DatasetArgument,
    name: Annotated[
        str, Option("--name", metavar="NAME", help="What to store it as. Use it again to add runs.")
    ],
    predictions: options.PredictionsArgument = None,
    replace: Annotated[
        bool, Option("--replace", help="Overwrite runs, or a different dataset, of the same name.")
    ] = False,
) -> None:
    """Score predictions and store them for the dashboard."""
    from sqlsight.formats import ReadOptions, open_inputs
    from sqlsight.manager.importing import ImportOptions, import_runs

    reading = ReadOptions(
        scoring.databases, options.column_roles(scoring.column), scoring.subset, scoring.lite
    )
    limits = ScoringOptions(
        scoring.timeout, scoring.keep_distinct, scoring.plug_values, scoring.dialect, scoring.verify
    )
    importing = ImportOptions(name, replace, scoring.rules, limits)
    with opened_store() as store:
        with (
            progress_bars() as progress,
            open_inputs(dataset, predictions or (), reading, progress) as inputs,
        ):
            imported = import_runs(store, inputs.dataset, inputs.runs, importing, progress)
        warn_of_inputs(inputs.dataset, imported.runs)
        if imported.runs:
            columns = json.loads(store.question_columns(imported.entry))
            print_summary(Results(imported.dataset, imported.runs, columns=columns))
        if imported.entry.review:
            tell(str(imported.entry.review))
        runs = ", ".join(run.name for run in imported.entry.runs) or "none yet"
        tell(
            f"Stored {name}: {imported.entry.questions:,} questions; runs: {runs}. `sqlsight serve` shows it."
        )
        entry = imported.entry
        del imported, inputs  # The map can use their memory.
        _build_map(store, entry)


def _build_map(store: "Store", dataset: "DatasetEntry") -> None:
    from sqlsight.jobs.board import Board
    from sqlsight.jobs.worker import perform

    board = Board(store)
    if (job := board.add_map(dataset)) and board.start(job):
        with progress_bars() as progress:
            error = perform(store, job, progress)
        if error:
            tell(f"Warning: the question map could not be made; `sqlsight serve` will try again. {error}")
