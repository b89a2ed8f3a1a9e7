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
    "excluded": ("excluded",),
    "prediction": (
        "prediction",
        "predictedsql",
        "predictedquery",
        "predsql",
        "pred",
        "generatedsql",
        "generatedanswer",
        "predictedanswer",
    ),
    "rows": ("rows",),
    "answer": ("answer", "goldanswer"),
    "type": ("type", "answertype"),
    "accepted_answers": ("acceptedanswers",),
    "code": ("code", "generatedcode", "queries"),
    "columns_used": ("claimedcolumns", "columnsused"),
}
# Beside gold SQL, columns of these names are the user's own.
TABLE_QA_ROLES = ("answer", "type", "accepted_answers", "code", "columns_used")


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


def without_gold_columns(roles: dict[str, str], named: Mapping[str, str]) -> dict[str, str]:
    """In a file that has the gold answers, `columns_used` is part of the gold and not the model's claim."""
    has_gold = "type" in roles and ("answer" in roles or "gold" in roles)
    if has_gold and "columns_used" not in named and plain(roles.get("columns_used", "")) == "columnsused":
        return {role: column for role, column in roles.items() if role != "columns_used"}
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
