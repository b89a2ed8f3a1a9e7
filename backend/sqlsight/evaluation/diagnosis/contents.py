"""Questions about what a database's columns hold. One that cannot be answered counts as a no."""

import re
from itertools import pairwise
from pathlib import Path

from sqlsight.execution.runner import QueryError, QueryRunner
from sqlsight.records import Row
from sqlsight.sql.catalog import Catalog
from sqlsight.sql.differences.outline import Outline
from sqlsight.sql.quoting import identifier

_ROWS_SAMPLED = 1000
# With a leading zero it is a code, such as a postal one, and sorts as text by right.
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,17})(\.\d+)?")
_LEAST_SHARE_OF_NUMBERS = 0.8


class Contents:
    """Columns are the catalog's `table.column`, and strings are SQL literals."""

    def __init__(self, catalog: Catalog, path: Path, runner: QueryRunner) -> None:
        self.catalog, self._path, self._runner = catalog, path, runner

    def lacks(self, column: str, string: str) -> bool:
        """An empty table says nothing."""
        if column not in self.catalog.position:
            return False
        table, name = self._quoted(column)
        any_row = f"EXISTS (SELECT 1 FROM {table}"
        return bool(self._rows(f"SELECT 1 WHERE {any_row}) AND NOT {any_row} WHERE {name} = {string})"))

    def other_spelling(self, column: str, string: str) -> str | None:
        """What the column holds that differs only in letter case or in the spaces around it."""
        table, name = self._quoted(column)
        alike = f"lower(trim({name})) = lower(trim({string}))"
        rows = self._rows(f"SELECT quote({name}) FROM {table} WHERE {alike} LIMIT 1")
        return str(rows[0][0]) if rows else None

    def numbers_out_of_order(self, column: str) -> tuple[str, str] | None:
        """Of a column of numbers stored as text, a smaller one that sorts after a larger."""
        if column not in self.catalog.position:
            return None
        table, name = self._quoted(column)
        first_rows = f"SELECT {name} AS cell FROM {table} LIMIT {_ROWS_SAMPLED}"
        sql = f"SELECT DISTINCT substr(cell, 1, 40) FROM ({first_rows}) WHERE typeof(cell) = 'text'"
        texts = [str(text) for (text,) in self._rows(sql)]
        numbers = sorted(filter(_NUMBER.fullmatch, texts))
        if len(numbers) < _LEAST_SHARE_OF_NUMBERS * len(texts):
            return None
        return next(((late, early) for early, late in pairwise(numbers) if float(late) < float(early)), None)

    def share_nothing(self, one: str, other: str) -> bool:
        """Whether both columns have values, and none is in both."""
        (table, name), (other_table, other_name) = self._quoted(one), self._quoted(other)
        values = f"SELECT {other_name} FROM {other_table} WHERE {other_name} IS NOT NULL"
        any_row = f"EXISTS (SELECT 1 FROM {table} WHERE {name}"
        sql = f"SELECT 1 WHERE {any_row} IS NOT NULL) AND EXISTS ({values}) AND NOT {any_row} IN ({values}))"
        return bool(self._rows(sql))

    def _quoted(self, column: str) -> tuple[str, str]:
        table, name = map(identifier, self.catalog.split(column))
        return table, name

    def _rows(self, sql: str) -> list[Row]:
        try:
            return self._runner.run(self._path, sql).rows
        except QueryError:
            return []


def sought_strings(outline: Outline) -> list[tuple[str, str]]:
    """Each column that a query tests for equality with a string, and that string."""
    pairs = (test.args for test in outline.tests if test.name in ("eq", "neq"))
    return [
        (left.name, right.name)
        for left, right in pairs
        if left.kind == "column" and right.kind == "value" and right.name.startswith("'")
    ]
