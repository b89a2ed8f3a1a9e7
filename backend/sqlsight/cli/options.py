"""The arguments that `evaluate` and `import` share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sqlsight.errors import InputError
from sqlsight.records import Rules, ScoringOptions

DEFAULT_TIMEOUT = ScoringOptions().timeout

DatasetArgument = Annotated[
    Path,
    Argument(
        metavar="DATASET",
        help="Spider, SParC, CoSQL, BIRD or DataBench as published, or your own table of questions.",
    ),
]
PredictionsArgument = Annotated[
    list[str] | None,
    Argument(metavar="[PREDICTIONS]...", help="One file per run. NAME=FILE gives the run a name."),
]
DatabasesOption = Annotated[
    Path | None,
    Option(metavar="PATH", help="Where the SQLite or table files are, if not beside the dataset."),
]
RulesOption = Annotated[
    Rules, Option(help="standard is meant to be right; the others give their leaderboard's number.")
]
TimeoutOption = Annotated[
    float, Option(metavar="SECONDS", help="How long one query or piece of code may run.")
]
KeepDistinctOption = Annotated[
    bool, Option("--keep-distinct", help="Under the spider rules, do not drop DISTINCT.")
]
PlugValuesOption = Annotated[
    bool, Option("--plug-values", help="Under the spider rules, try the gold's values in the prediction.")
]
SubsetOption = Annotated[
    bool, Option("--subset", help="Score a partial run, paired by id, on the questions that it answers.")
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
DialectOption = Annotated[
    str | None, Option(metavar="NAME", help="Translate gold and predictions from this SQL dialect to SQLite.")
]


def column_roles(pairs: list[str] | None) -> dict[str, str]:
    roles = {}
    for pair in pairs or ():
        role, _, name = pair.partition("=")
        if not (role and name):
            raise InputError(f"--column takes ROLE=NAME, as in gold=answer_sql, and was given {pair!r}.")
        roles[role] = name
    return roles
