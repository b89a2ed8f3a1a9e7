"""QATCH's prompt: three worked examples, then the question over its linearised tables."""

import json
import re
from contextlib import suppress

from sqlsight.execution.replies import fenced_blocks
from sqlsight.literals import parse_literal
from sqlsight.models.prompts.base import Prompt, Reading
from sqlsight.models.prompts.fields import linearise
from sqlsight.models.tables import Grid

_LAMPS = Grid("lamps", ("lamp", "colour", "watts"), [("Arc", "red", 40), ("Orb", "grey", 25)])
# As in the paper: every column, one column, and an aggregate.
_EXAMPLES = {
    "Show everything in the table.": _LAMPS.rows,
    "Show the colour of each lamp.": [["red"], ["grey"]],
    "What is the highest number of watts?": [[40]],
}
_WORKED = "".join(f"Question: {text}\nRows: {json.dumps(rows)}\n" for text, rows in _EXAMPLES.items())
_TEMPLATE = f"""\
Answer questions from tables. A table is a list of rows, and each cell is followed by [H] and the name of \
its column. Reply with the rows of the result as a JSON list of lists, without column names or comment.

Table {_LAMPS.name}:
{linearise(_LAMPS)}
{_WORKED}
{{linearised}}
{{context}}Question: {{question}}
Rows:"""


def read_rows(reply: str) -> Reading:
    """What is not a table is kept as it is, for scoring to call a format error."""
    text = (fenced_blocks(reply) or [reply])[-1].strip().removeprefix("Rows:").strip()
    if "[" not in text:
        return Reading(text)
    # A sentence before the rows may have brackets too.
    opening = re.search(r"\A\[|\[\s*[\[(]", text)
    start = opening.start() if opening else text.index("[")
    rows = parse_literal(text[start : text.rfind("]") + 1])
    if not isinstance(rows, list):
        with suppress(ValueError, RecursionError):
            rows = json.JSONDecoder().raw_decode(text, start)[0]
    if isinstance(rows, list):
        with suppress(TypeError, ValueError, RecursionError):
            return Reading(json.dumps([_without_headers(row) for row in rows], ensure_ascii=False))
    return Reading(text)


def _without_headers(row: object) -> object:
    """Models often answer in the form in which they saw the table."""
    if not isinstance(row, list):
        return row
    if len(row) == 2 and str(row[1]).startswith("[H] "):
        return row[0]
    return [_without_headers(cell) for cell in row]


ROWS = Prompt("rows", "Answers with rows, from the linearised table (QATCH)", "rows", _TEMPLATE, read_rows)
