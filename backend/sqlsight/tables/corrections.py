"""Looks up the user's corrections, and refuses those that name nothing."""

from collections.abc import Mapping, Sequence
from typing import get_args

from sqlsight.errors import InputError
from sqlsight.formats.wording import listed, quoted
from sqlsight.tables.encoded import Table
from sqlsight.tables.options import EVERY_COLUMN, Corrections, DateOrder, DecimalMark, Kind


def names_column(name: str, table: str, column: str) -> bool:
    return name.casefold() in (column.casefold(), f"{table}.{column}".casefold())


def for_column(given: Mapping[str, str], table: str, column: str) -> str | None:
    """A correction that names the table as well wins."""
    names = [name for name in given if names_column(name, table, column)]
    return given[max(names, key=len)] if names else None


def check_choices(corrections: Corrections) -> None:
    for what, given, choices in (
        ("kind", corrections.kinds, get_args(Kind)),
        ("date order", corrections.dates, get_args(DateOrder)),
        ("decimal mark", corrections.decimals, get_args(DecimalMark)),
    ):
        for choice in given.values():
            if choice not in choices:
                raise InputError(f"{quoted(choice)} is not a {what}. Choose from {', '.join(choices)}.")


def check_names(corrections: Corrections, tables: Sequence[Table]) -> None:
    columns = [(table.name, column.name) for table in tables for column in table.columns]
    conventions = [name for name in (*corrections.dates, *corrections.decimals) if name != EVERY_COLUMN]
    for name in (*corrections.kinds, *corrections.links, *conventions):
        if not any(names_column(name, *column) for column in columns):
            known = listed(f"{table}.{column}" for table, column in columns)
            raise InputError(f"No column is called {quoted(name)}. There are {known}.")
    for name in corrections.keys:
        if not any(name.casefold() == table.name.casefold() for table in tables):
            raise InputError(
                f"No table is called {quoted(name)}. There are {listed(t.name for t in tables)}."
            )
