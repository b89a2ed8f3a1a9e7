"""The arguments that several commands share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from sqlsight.errors import InputError
from sqlsight.records import Rules, ScoringOptions

DatasetArgument = Annotated[
    Path,
    Argument(
        metavar="DATASET",
        help="Spider, SParC, CoSQL, BIRD or DataBench as published, or your own table of questions.",
    ),
]
PredictionsArgument = Annotated[
    list[str] | None,
    Argument(metavar="PREDICTIONS", help="One file per run. NAME=FILE gives the run a name."),
]
DatabasesOption = Annotated[
    Path | None,
    Option(
        metavar="PATH", help="Where the SQLite files, or table QA's tables, are if not beside the dataset."
    ),
]
ResultsOption = Annotated[
    Path | None, Option(metavar="FILE", help="Write every result to a .jsonl, .csv or .xlsx file.")
]
FailUnderOption = Annotated[
    str | None,
    Option(metavar="PERCENT", help="Exit with status 1 for an accuracy under this."),
]
LiteOption = Annotated[
    bool, Option("--lite", help="For DataBench, use the 20-row tables and the answers over them.")
]
ColumnOption = Annotated[
    list[str] | None,
    Option(
        "--column", metavar="ROLE=NAME", help="Name a column that was not recognised, as in gold=answer_sql."
    ),
]


@dataclass(frozen=True, slots=True)
class Scoring:
    """The options of every command that scores predictions."""

    databases: DatabasesOption = None
    rules: Annotated[
        Rules, Option(help="standard is meant to be right; the others give their leaderboard's number.")
    ] = "standard"
    keep_distinct: Annotated[
        bool, Option("--keep-distinct", help="Under the spider rules, do not drop DISTINCT.")
    ] = False
    plug_values: Annotated[
        bool, Option("--plug-values", help="Under the spider rules, try the gold's values in the prediction.")
    ] = False
    verify: Annotated[
        bool, Option("--verify", help="Try each pass on generated databases, to catch the lucky ones.")
    ] = False
    lite: LiteOption = False
    timeout: Annotated[
        float, Option(metavar="SECONDS", help="How long one query or piece of code may run.")
    ] = ScoringOptions().timeout
    subset: Annotated[
        bool, Option("--subset", help="Score a partial run, paired by id, on the questions that it answers.")
    ] = False
    column: ColumnOption = None
    dialect: Annotated[
        str | None,
        Option(metavar="NAME", help="Translate gold and predictions from this SQL dialect to SQLite."),
    ] = None


def with_scoring_options(command: Callable[..., None]) -> Callable[..., None]:
    """Typer has no groups of options, so this shows it the fields of `scoring` in that parameter's place."""
    shared = signature(Scoring).parameters
    own = [it for it in signature(command).parameters.values() if it.name != "scoring"]

    @wraps(command)
    def gathering(**given: Any) -> None:
        command(scoring=Scoring(**{name: given.pop(name) for name in shared}), **given)

    parameters = [it.replace(kind=Parameter.KEYWORD_ONLY) for it in (*own, *shared.values())]
    gathering.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
    return gathering


def column_roles(pairs: list[str] | None) -> dict[str, str]:
    roles = {}
    for pair in pairs or ():
        role, _, name = pair.partition("=")
        if not (role and name):
            raise InputError(f"--column takes ROLE=NAME, as in gold=answer_sql, and was given {pair!r}.")
        roles[role] = name
    return roles
