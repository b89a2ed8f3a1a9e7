"""A generated database as SQL that builds it."""

from collections.abc import Iterable, Mapping, Sequence

from sqlsight.execution.generated.blueprint import Shape
from sqlsight.execution.generated.domains import Value
from sqlsight.records import Row
from sqlsight.sql.quoting import identifier, literal

Contents = Mapping[str, Sequence[Row]]
"""By table, its rows without their computed columns."""


def write_script(tables: Iterable[Shape], views: Iterable[str], contents: Contents) -> str:
    blocks = []
    for table in tables:
        statements = list(table.statements)
        if rows := contents.get(table.name):
            lines = (f"\n  ({', '.join(map(_cell, row))})" for row in rows)
            statements.append(f"INSERT INTO {identifier(table.name)} VALUES{','.join(lines)}")
        blocks.append("".join(f"{it};\n" for it in statements))
    return "\n".join([*blocks, *(f"{it};\n" for it in views)])


def _cell(value: Value) -> str:
    if isinstance(value, bytes):
        return f"X'{value.hex()}'"
    return "NULL" if value is None else literal(value)
