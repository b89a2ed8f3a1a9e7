"""`sqlsight list` and `sqlsight delete`."""

import sys
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, confirm

from sqlsight.cli.layout import show, text_table
from sqlsight.cli.storage import opened_store
from sqlsight.cli.terminal import printable, tell
from sqlsight.errors import InputError

if TYPE_CHECKING:
    from sqlsight.manager.store.entries import DatasetEntry, RunEntry, Score


def list_datasets() -> None:
    """List the stored datasets and their runs."""
    from sqlsight.manager.review.decisions import pending, read_decisions

    with opened_store() as store:
        described = [
            _describe(it, len(pending(store, it, read_decisions(store, it))))
            for it in store.catalogue.datasets()
        ]
    if described:
        show(described)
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
    from sqlsight.manager.review.decisions import count_decisions
    from sqlsight.manager.selections import count_selections

    with opened_store() as store:
        dataset = store.catalogue.named(name)
        if run is None:
            runs = ", ".join(each.name for each in dataset.runs)
            what = f"the dataset {name}" + (f" and its runs ({runs})" if runs else "")
            annotated = sum(count_annotations(store, each) for each in dataset.runs)
            what = _with_own_work(
                what, annotated, count_selections(store, dataset), count_decisions(store, dataset)
            )
            _confirm(what, yes)
            store.delete_dataset(dataset.id)
            Board(store).forget_obsolete()
        else:
            entry = dataset.run(run)
            _confirm(what := _with_own_work(f"the run {run} of {name}", count_annotations(store, entry)), yes)
            store.delete_run(entry.id)
    tell(f"Deleted {what}.")


def _with_own_work(what: str, annotated: int, selections: int = 0, decisions: int = 0) -> str:
    """What no import can bring back."""
    counts = {
        "verdicts, tags and notes on {:,} result": annotated,
        "{:,} saved selection": selections,
        "{:,} review decision": decisions,
    }
    own = [words.format(count) + "s" * (count > 1) for words, count in counts.items() if count]
    return f"{what}, with your {' and '.join(own)}" if own else what


def _confirm(what: str, yes: bool) -> None:
    if yes:
        return
    if not sys.stdin.isatty():
        raise InputError(f"This would delete {what}, and there is no terminal to ask on. Add --yes.")
    confirm(printable(f"Delete {what}?"), abort=True, err=True)


def _describe(dataset: "DatasetEntry", waiting: int) -> str:
    imported = dataset.created.astimezone()
    heading = f"{dataset.name}: {dataset.questions:,} questions, imported {imported:%Y-%m-%d %H:%M}"
    rows = [
        [
            run.name,
            score.rules,
            f"{run.predictions:,}"
            + (f" of {dataset.questions:,}" if run.predictions < dataset.questions else ""),
            _share(score.right, score.scored),
            *(
                [_share(score.format_errors, score.scored)]
                if dataset.table_qa
                else [_share(score.exact, score.compared), _verified(run, score)]
            ),
            *(_share(it.right, it.scored) for it in run.before_review if it.rules == score.rules),
        ]
        for run in dataset.runs
        for score in run.scores
    ]
    scores = ["Accuracy", "Format errors"] if dataset.table_qa else ["Execution", "Exact match", "Verified"]
    header = ["Run", "Rules", "Predictions", *scores]
    lines = [heading, dataset.note]
    if dataset.review:
        header.append("Before review")
        lines.append(str(dataset.review))
    if waiting:
        lines.append(f"Decisions not scored yet: {waiting:,}. `sqlsight serve` or `export` applies them.")
    return "\n".join(filter(None, [*lines, text_table(header, rows) if rows else "No runs yet."]))


def _verified(run: "RunEntry", score: "Score") -> str:
    if run.unverified:
        return "not yet"
    return _share(score.right - score.lucky, score.scored) if run.kind == "sql" else "-"


def _share(right: int, scored: int) -> str:
    return f"{right / scored:.1%}" if scored else "-"
