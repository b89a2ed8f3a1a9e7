"""Names and values as SQL."""

import sqlite3
from contextlib import closing

Value = int | float | str


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(value: Value) -> str:
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else repr(value)


def survives_as_literal(number: float) -> bool:
    """SQLite reads a few decimals as the neighbour of the float that Python makes of them."""
    with closing(sqlite3.connect(":memory:")) as connection:
        return bool(connection.execute(f"SELECT {literal(number)} = ?", (number,)).fetchone()[0])
