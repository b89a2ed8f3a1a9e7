"""The `sqlsight` command."""

import sys

from typer import Typer

from sqlsight.cli.evaluate import evaluate
from sqlsight.cli.terminal import tell
from sqlsight.errors import SqlsightError

app = Typer(
    help="Find out why a text-to-SQL model fails.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(evaluate)


@app.callback()
def _commands() -> None:
    pass


def main() -> None:
    try:
        app(prog_name="sqlsight")
    except SqlsightError as error:
        tell(f"Error: {error}")
        sys.exit(2)
