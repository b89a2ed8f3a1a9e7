"""BIRD's dev.json, mini-dev and train.json."""

from collections.abc import Mapping

from sqlsight.formats.datasets.own_table import read_questions
from sqlsight.formats.datasets.questions import QuestionSet
from sqlsight.formats.files.content import Table
from sqlsight.formats.roles import plain


def read_bird(table: Table, named: Mapping[str, str]) -> QuestionSet | None:
    if not {"dbid", "question", "evidence", "sql"} <= {plain(name) for name in table.header}:
        return None
    # Some releases add token lists.
    header = [name for name in table.header if not plain(name).endswith("toks")]
    return read_questions(table, named, header, "bird")
