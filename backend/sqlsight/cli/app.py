"""The `sqlsight` command."""

import gc
import sys
from typing import Annotated

from typer import Exit, Option, Typer

from sqlsight.cli.backup import backup, restore
from sqlsight.cli.catalogue import delete, list_datasets
from sqlsight.cli.compare import compare
from sqlsight.cli.evaluate import evaluate
from sqlsight.cli.exporting import export
from sqlsight.cli.generate import generate
from sqlsight.cli.importing import import_files
from sqlsight.cli.predict import predict
from sqlsight.cli.report import report
from sqlsight.cli.serve import serve
from sqlsight.cli.terminal import outlive_readers, tell
from sqlsight.errors import SqlsightError

_OBJECTS_PER_COLLECTION = 50_000

app = Typer(
    help="Find out why a text-to-SQL or table-QA model fails.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(evaluate)
app.command()(compare)
app.command()(report)
app.command()(generate)
app.command()(predict)
app.command("import")(import_files)
app.command()(serve)
app.command()(export)
app.command("list")(list_datasets)
app.command()(delete)
app.command()(backup)
app.command()(restore)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"sqlsight {version('sqlsight')}")
        raise Exit


@app.callback()
def _before_any_command(
    _: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Commands build many objects and few cycles; collecting after every 700 of them is wasted time.
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    outlive_readers()
    try:
        app(prog_name="sqlsight")
    except SqlsightError as error:
        tell(f"Error: {error}")
        sys.exit(2)
