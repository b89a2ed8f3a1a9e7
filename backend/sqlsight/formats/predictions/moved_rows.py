"""Before a table is paired in order: a key under an unknown name may show that its rows were moved."""

import re
from collections.abc import Iterable, Sequence

from sqlsight.errors import InputError
from sqlsight.formats.files.content import Table
from sqlsight.formats.predictions.by_key import whole_number
from sqlsight.formats.wording import quoted
from sqlsight.records import Question

_PANDAS_INDEX = re.compile(r"column 1|Unnamed: 0")
_ID_LIKE = re.compile(r"(id|idx|index|key|no|nr|num|number|row|position|order|#)\.?$", re.IGNORECASE)
# In fewer rows, any column of small counts may number them by chance.
_TELLING_ROWS = 8


def refuse_moved_rows(table: Table, columns: Sequence[str], questions: Sequence[Question]) -> None:
    if not columns:
        return
    numberings = [_spelt(range(first, first + len(questions))) for first in (0, 1)]
    keys = [
        _spelt(question.id for question in questions),
        _spelt(question.text for question in questions),
        _spelt(question.golds[0] for question in questions),
    ]
    for name in columns:
        ours = _spelt(row.get(name) for _, row in table.filled_rows())
        if name in questions[0].columns:
            theirs = _spelt(question.columns.get(name) for question in questions)
            orders = [theirs] if len(set(theirs)) == len(theirs) else []
        elif ours in keys or (ours in numberings and _PANDAS_INDEX.fullmatch(name)):
            continue
        elif name == table.header[0] or _ID_LIKE.search(name) or len(ours) >= _TELLING_ROWS:
            orders = keys + numberings
        else:
            orders = [key for key in keys if key not in numberings]
        if any(_is_reordered(ours, order) for order in orders):
            raise InputError(
                f"{table.path}: by the column {quoted(name)}, the rows are not in the questions' order. "
                "If it holds ids, name it with --column id=NAME. Otherwise sort the rows, "
                "or remove it to pair them as they stand."
            )


def _spelt(cells: Iterable[object]) -> list[str]:
    return [str(cell if (number := whole_number(cell)) is None else number).strip() for cell in cells]


def _is_reordered(ours: list[str], theirs: list[str]) -> bool:
    return ours != theirs and theirs[0] in ours and sorted(ours) == sorted(theirs)
