"""A short name for an answer, by which runs that were scored apart can be seen to agree."""

from collections.abc import Sequence
from hashlib import blake2b

from sqlsight.records import Row

_BYTES = 8
_NOTHING = ("None", "0")


def digest(text: str) -> str:
    return blake2b(text.encode(errors="backslashreplace"), digest_size=_BYTES).hexdigest()


def table_digest(rows: Sequence[Row], ordered: bool) -> str | None:
    """None for no rows or a lone 0 or NULL, which any mistake may give.

    The order of columns counts only among those that hold the same values in different rows.
    """
    columns = sorted(([_cell(it) for it in column] for column in zip(*rows, strict=False)), key=sorted)
    lines = ["\t".join(row) for row in zip(*columns, strict=True)]
    if not lines or (len(lines) == 1 and all(column[0] in _NOTHING for column in columns)):
        return None
    return digest("\n".join(lines if ordered else sorted(lines)))


def _cell(cell: object) -> str:
    if isinstance(cell, float):
        return repr(int(cell)) if cell.is_integer() else f"{cell:.9g}"
    return repr(cell)
