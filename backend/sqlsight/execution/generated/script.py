"""A generated database as SQL that builds it."""

from collections.abc import Iterable, Mapping, Sequence

from sqlsight.execution.generated.blueprint import Shape
from sqlsight.records import Row

Contents = Mapping[str, Sequence[Row]]
"""By table, its rows without their computed columns."""


def write_script(tables: Iterable[Shape], views: Iterable[str], contents: Contents) -> str:
    blocks = []
    for table in tables:
        statements = list(table.statements)
        if rows := contents.get(table.name):
            lines = (f"\n  ({', '.join(map(_literal, row))})" for row in rows)
            statements.append(f"INSERT INTO {quoted(table.name)} VALUES{','.join(lines)}")
        blocks.append("".join(f"{it};\n" for it in statements))
    return "\n".join([*blocks, *(f"{it};\n" for it in views)])


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _literal(value: object) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    if isinstance(value, bytes):
        return f"X'{value.hex()}'"
    return "NULL" if value is None else repr(value)
