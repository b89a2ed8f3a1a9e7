"""`sqlsight generate`."""

import shlex
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sqlsight.cli.layout import hanging
from sqlsight.cli.progress import progress_bars
from sqlsight.cli.terminal import tell
from sqlsight.errors import InputError

if TYPE_CHECKING:
    from sqlsight.checklist import Checklist, ColumnDescription, TableDescription

_NAME_WIDTH = 32


def generate(
    sources: Annotated[
        list[Path],
        Argument(metavar="SOURCE", help="SQLite, CSV, TSV, Excel or Parquet files, or folders of them."),
    ],
    output: Annotated[
        Path | None, Option(metavar="DIR", help="Where to write questions.jsonl and databases/.")
    ] = None,
    inspect: Annotated[
        bool, Option("--inspect", help="Only show what is inferred about the tables.")
    ] = False,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same tests.")] = 0,
    size: Annotated[int, Option(metavar="N", help="How many tests, shared evenly by the categories.")] = 200,
    categories: Annotated[
        list[str] | None, Option(metavar="NAME,...", help="Only these categories, as in join,top_k.")
    ] = None,
    budget: Annotated[
        int | None, Option(metavar="CELLS", help="Sample each database down to this many cells.")
    ] = None,
    kind: Annotated[
        list[str] | None,
        Option(
            metavar="COLUMN=KIND",
            help="Correct a column: category, number, date, boolean, text, identifier or list.",
        ),
    ] = None,
    dates: Annotated[
        list[str] | None,
        Option(metavar="[COLUMN=]ORDER", help="Read 01/02/24 day-first, month-first or year-first."),
    ] = None,
    decimal: Annotated[
        list[str] | None, Option(metavar="[COLUMN=]MARK", help="Read 1.234 with a decimal point or comma.")
    ] = None,
    key: Annotated[
        list[str] | None, Option(metavar="TABLE=COLUMN", help="Name a table's key, or none.")
    ] = None,
    link: Annotated[
        list[str] | None, Option(metavar="COLUMN=TABLE.COLUMN", help="Name what a column refers to, or none.")
    ] = None,
    replace: Annotated[bool, Option("--replace", help="Overwrite an earlier checklist in DIR.")] = False,
) -> None:
    """Make a checklist of tests from your own tables. Needs no server."""
    from sqlsight import checklist

    corrections = checklist.Corrections(
        _pairs("--kind", kind),
        _pairs("--dates", dates, checklist.EVERY_COLUMN),
        _pairs("--decimal", decimal, checklist.EVERY_COLUMN),
        _pairs("--key", key),
        _pairs("--link", link),
    )
    if inspect:
        with progress_bars() as progress:
            tables = checklist.inspect(sources, corrections, progress)
        _print_tables(tables)
        _warn(tables)
        return
    if output is None:
        raise InputError("Give --output DIR for the checklist, or --inspect to see only what is inferred.")
    checklist.check_folder(output, replace)
    chosen = [name for names in categories or () for name in names.replace(",", " ").split()]
    with progress_bars() as progress:
        made = checklist.generate(
            sources, checklist.ChecklistOptions(seed, size, chosen, budget, corrections), progress
        )
    made.write(output, replace=replace)
    _print_tables(made.tables)
    _print_categories(made)
    _warn(made.tables)
    fewer = f" (the tables gave no more than that, of {size:,})" if len(made.questions) < size else ""
    tell(f"Wrote {len(made.questions):,} tests to {output / 'questions.jsonl'}{fewer}")
    tell(f"Ask a model with: sqlsight predict {shlex.quote(str(output))} --model MODEL --output run.jsonl")


def _pairs(option: str, given: list[str] | None, default_name: str = "") -> dict[str, str]:
    pairs = {}
    for pair in given or ():
        name, _, value = pair.rpartition("=")
        if not ((name or default_name) and value):
            raise InputError(f"{option} takes NAME=VALUE, and was given {pair!r}.")
        pairs[name or default_name] = value
    return pairs


def _print_tables(tables: Sequence["TableDescription"]) -> None:
    several = len({table.database for table in tables}) > 1
    for table in tables:
        name = f"{table.database}: {table.name}" if several else table.name
        key = f"key {table.key}" if table.key else "no key"
        lines = [("", f"{name}: {table.rows:,} rows, {key}"), *(("  ", f"{note}.") for note in table.notes)]
        width = min(max(len(column.name) for column in table.columns), _NAME_WIDTH)
        for column in table.columns:
            lines.append((f"  {column.name:{width}}  {column.kind:10}  ", _facts(column)))
            lines += [(f"  {'':{width}}  {'':10}  ", f"{note}.") for note in column.notes]
        print(*(hanging(*(it.replace("\n", " ") for it in line)) for line in lines), "", sep="\n")


def _facts(column: "ColumnDescription") -> str:
    facts = [
        "" if column.distinct is None else f"{column.distinct:,} distinct",
        f"{column.missing:,} missing" if column.missing else "",
        f"refers to {column.refers_to}" if column.refers_to else "",
    ]
    return ": ".join(filter(None, [", ".join(filter(None, facts)), " | ".join(column.examples)]))


def _print_categories(made: "Checklist") -> None:
    counts = Counter(question.columns["category"] for question in made.questions)
    width = max(map(len, [*counts, *made.gaps]))
    print("Tests by category:")
    for category, count in counts.items():
        print(f"  {category:{width}}  {count:5,}")
    for category, reason in made.gaps.items():
        print(hanging(f"  {category:{width}}  {0:5}  ", reason))


def _warn(tables: Sequence["TableDescription"]) -> None:
    for table in tables:
        for doubt in table.doubts():
            tell(f"Warning: {doubt}")
