"""`sqlsight list` and `sqlsight delete`."""

import sys
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, confirm

from sqlsight.cli.storage import opened_store
from sqlsight.cli.terminal import printable, tell, text_table
from sqlsight.errors import InputError

if TYPE_CHECKING:
    from sqlsight.manager.catalogue import DatasetEntry


def list_datasets() -> None:
    """List the stored datasets and their runs."""
    with opened_store() as store:
        datasets = store.catalogue.datasets()
    if datasets:
        print(printable("\n\n".join(map(_describe, datasets))))
    else:
        tell("The store is empty. Add a dataset with `sqlsight import`.")


def delete(
    name: Annotated[str, Argument(metavar="NAME", help="A stored dataset.")],
    run: Annotated[str | None, Option("--run", metavar="RUN", help="Delete only this run.")] = None,
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask. Scripts must give it.")] = False,
) -> None:
    """Delete a stored dataset with its runs, or one run."""
    from sqlsight.jobs.board import Board
    from sqlsight.manager.annotations import count_annotations
    from sqlsight.manager.selections import count_selections

    with opened_store() as store:
        dataset = store.catalogue.named(name)
        if run is None:
            runs = ", ".join(each.name for each in dataset.runs)
            what = f"the dataset {name}" + (f" and its runs ({runs})" if runs else "")
            annotated = sum(count_annotations(store, each) for each in dataset.runs)
            _confirm(what := _with_own_work(what, annotated, count_selections(store, dataset)), yes)
            store.delete_dataset(dataset.id)
            Board(store).forget_obsolete()
        else:
            entry = dataset.run(run)
            _confirm(what := _with_own_work(f"the run {run} of {name}", count_annotations(store, entry)), yes)
            store.delete_run(entry.id)
    tell(f"Deleted {what}.")


def _with_own_work(what: str, annotated: int, selections: int = 0) -> str:
    """What no import can bring back."""
    counts = {"verdicts, tags and notes on {:,} result": annotated, "{:,} saved selection": selections}
    own = [words.format(count) + "s" * (count > 1) for words, count in counts.items() if count]
    return f"{what}, with your {' and '.join(own)}" if own else what


def _confirm(what: str, yes: bool) -> None:
    if yes:
        return
    if not sys.stdin.isatty():
        raise InputError(f"This would delete {what}, and there is no terminal to ask on. Add --yes.")
    confirm(printable(f"Delete {what}?"), abort=True, err=True)


def _describe(dataset: "DatasetEntry") -> str:
    imported = dataset.created.astimezone()
    heading = f"{dataset.name}: {dataset.questions:,} questions, imported {imported:%Y-%m-%d %H:%M}"
    rows = [
        [
            run.name,
            score.rules,
            f"{run.predictions:,}"
            + (f" of {dataset.questions:,}" if run.predictions < dataset.questions else ""),
            _share(score.right, score.scored),
            _share(score.exact, score.compared),
        ]
        for run in dataset.runs
        for score in run.scores
    ]
    table = (
        text_table(["Run", "Rules", "Predictions", "Execution", "Exact match"], rows)
        if rows
        else "No runs yet."
    )
    return "\n".join(filter(None, [heading, dataset.note, table]))


def _share(right: int, scored: int) -> str:
    return f"{right / scored:.1%}" if scored else "-"
