"""`sqlsight export`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, TypeVar, get_args

from typer import Argument, Option

from sqlsight.cli.progress import progress_bars
from sqlsight.cli.storage import opened_store
from sqlsight.cli.terminal import tell
from sqlsight.errors import InputError
from sqlsight.mistakes import MISTAKES
from sqlsight.records import FLAGS, HARDNESS_LEVELS, STATUSES, Rules, UserVerdict

SUFFIXES = (".jsonl", ".csv", ".xlsx", ".zip")
VERDICTS: tuple[UserVerdict, ...] = get_args(UserVerdict)

Choice = TypeVar("Choice", bound=str)


def export(
    name: Annotated[str, Argument(metavar="NAME", help="A stored dataset.")],
    output: Annotated[
        Path, Option(metavar="FILE", help="Results as .jsonl, .csv or .xlsx, or a .zip that imports again.")
    ],
    run: Annotated[
        list[str] | None, Option("--run", metavar="RUN", help="Only this run. Repeat for more.")
    ] = None,
    failures: Annotated[bool, Option("--failures", help="Only wrong predictions.")] = False,
    rules: Annotated[
        Rules | None, Option(help="Whose verdicts; by default, those the import showed.")
    ] = None,
    database: Annotated[list[str] | None, Option(metavar="NAME", help="Only this database.")] = None,
    hardness: Annotated[
        list[str] | None, Option(metavar="LEVEL", help=f"Only {', '.join(HARDNESS_LEVELS)}.")
    ] = None,
    status: Annotated[
        list[str] | None, Option("--status", metavar="STATUS", help=f"Only {', '.join(STATUSES)}.")
    ] = None,
    mistake: Annotated[
        list[str] | None,
        Option(
            metavar="KIND", help='Only failures with this likeliest cause: wrong_column or "Wrong column".'
        ),
    ] = None,
    search: Annotated[
        str | None, Option(metavar="TEXT", help="Only where the question, gold or prediction holds this.")
    ] = None,
    disagreements: Annotated[
        bool, Option("--disagreements", help="Only where the rule sets disagree.")
    ] = False,
    verdict: Annotated[
        list[str] | None,
        Option("--verdict", metavar="VERDICT", help=f"Only with your own verdict {', '.join(VERDICTS)}."),
    ] = None,
    tag: Annotated[
        list[str] | None, Option("--tag", metavar="TAG", help="Only with this tag of yours.")
    ] = None,
    flag: Annotated[
        list[str] | None, Option("--flag", metavar="FLAG", help="Only with this flag, such as lucky_pass.")
    ] = None,
    suspicion: Annotated[
        float | None,
        Option(metavar="LEAST", min=0, max=1, help="Only where gold_suspicion is at least this."),
    ] = None,
    original: Annotated[
        bool, Option("--original", help="In a .zip, the golds as imported and not as reviewed.")
    ] = False,
) -> None:
    """Write stored results to a file."""
    from sqlsight.formats import check_output
    from sqlsight.manager.exports.filtering import Filters
    from sqlsight.manager.exports.results import export_selected
    from sqlsight.manager.review.rescoring import apply_decisions

    if output.suffix.lower() not in SUFFIXES:
        raise InputError(
            f"{output}: the extension chooses the format, and must be one of {', '.join(SUFFIXES)}."
        )
    as_dataset = output.suffix.lower() == ".zip"
    if original and not as_dataset:
        raise InputError("--original is for a .zip. Results are those of the reviewed golds.")
    if not as_dataset:
        check_output(output)
    filters = Filters(
        failures=failures,
        disagreements=disagreements,
        databases=tuple(database or ()),
        hardness=_among(HARDNESS_LEVELS, hardness, "--hardness"),
        statuses=_among(STATUSES, status, "--status"),
        mistakes=_among(tuple(MISTAKES), [_kind(it) for it in mistake or ()], "--mistake"),
        search=search,
        verdicts=_among(VERDICTS, verdict, "--verdict"),
        tags=tuple(tag or ()),
        flags=_among(FLAGS, flag, "--flag"),
        suspicion=suspicion,
    )
    with opened_store() as store, progress_bars() as progress:
        dataset = apply_decisions(store, store.catalogue.named(name).id, progress)
        runs = [dataset.run(each) for each in dict.fromkeys(run)] if run else dataset.runs
        count = export_selected(store, dataset, runs, rules, filters, output, progress, original=original)
    if dataset.review and not original:
        tell(str(dataset.review))
    if "lucky_pass" in filters.flags and (waiting := [it.name for it in runs if it.unverified]):
        tell(f"Warning: lucky passes are missing until `sqlsight serve` has verified: {', '.join(waiting)}.")
    tell(f"Wrote {count:,} {'questions' if as_dataset else 'results'} to {output}")


def _kind(given: str) -> str:
    """The summary and the dashboard show titles, so those are what people copy."""
    return next((kind for kind, it in MISTAKES.items() if it.title.casefold() == given.casefold()), given)


def _among(choices: Sequence[Choice], given: list[str] | None, option: str) -> tuple[Choice, ...]:
    if unknown := [value for value in given or () if value not in choices]:
        raise InputError(f"{option} takes one of {', '.join(choices)}, and was given {unknown[0]!r}.")
    return tuple(choice for choice in choices if choice in (given or ()))
