"""Spider's dev.json and train_spider.json, and the datasets made in their image."""

from collections.abc import Mapping

from sqlsight.formats.datasets.own_table import read_questions
from sqlsight.formats.datasets.questions import QuestionSet
from sqlsight.formats.files.content import Table
from sqlsight.formats.roles import plain

_TOKEN_LISTS = ("querytoks", "querytoksnovalue", "questiontoks")


def read_spider(table: Table, named: Mapping[str, str]) -> QuestionSet | None:
    if not {"dbid", "question", "query"} <= {plain(name) for name in table.header}:
        return None
    _, first = next(table.filled_rows())
    header = [
        name
        for name in table.header
        if plain(name) not in _TOKEN_LISTS and not (plain(name) == "sql" and _is_parse_tree(first.get(name)))
    ]
    return read_questions(table, named, header, "spider")


def _is_parse_tree(value: object) -> bool:
    return isinstance(value, dict) or str(value).startswith("{")
