"""Which column of a table holds what."""

import re
from collections.abc import Iterable, Mapping

from sqlsight.errors import InputError
from sqlsight.formats.wording import listed, quoted

# Where a table has several of a role's names, the earliest here wins.
NAMES = {
    "question": ("question", "utterance", "nlq"),
    "gold": ("gold", "goldsql", "goldquery", "query", "sql"),
    "database": ("database", "dbid", "databaseid", "db", "dataset"),
    "id": ("id", "questionid"),
    "evidence": ("evidence",),
    "prediction": (
        "prediction",
        "predictedsql",
        "predictedquery",
        "predsql",
        "pred",
        "generatedsql",
        "generatedanswer",
    ),
    "rows": ("rows",),
}


def plain(name: str) -> str:
    """`Gold SQL`, `gold_sql` and `goldSql` are one name."""
    return re.sub(r"[\s_-]+", "", name.casefold())


def find_roles(header: Iterable[str], named: Mapping[str, str]) -> dict[str, str]:
    """Role to column. The user's choices hold in whichever files have those columns."""
    free = {plain(column): column for column in reversed(list(header))}
    roles = {role: free.pop(plain(name)) for role, name in named.items() if plain(name) in free}
    for role, names in NAMES.items():
        if role not in roles and (found := next((name for name in names if name in free), None)):
            roles[role] = free.pop(found)
    return roles


def check_roles(named: Mapping[str, str]) -> None:
    for role in named:
        if role not in NAMES:
            raise InputError(f"--column: {quoted(role)} is not a role. The roles are {', '.join(NAMES)}.")


def check_named_columns(named: Mapping[str, str], columns: Iterable[str]) -> None:
    """A mistyped --column id=... would otherwise pair by position without a word."""
    present = {plain(column): column for column in columns}
    for role, name in named.items():
        if plain(name) not in present:
            found = f" The columns are {listed(present.values())}." if present else ""
            raise InputError(f"--column {role}: no file has a column called {quoted(name)}.{found}")
