"""The three illustrative runs: each is the gold SQL, its listed departures, and then a habit."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

Departure = str | Mapping[str, str]
"""A whole query, or replacements to make in the gold."""

_TEXT_VALUE = re.compile(r"'([^']*)'")
_JOIN_ON_UNLIKE_NAMES = re.compile(r" ON \w+\.(\w+) = \w+\.(?!\1\b)\w+")


@dataclass(frozen=True, slots=True)
class IllustrativeRun:
    name: str
    key: str
    """What the question files call it."""
    note: str
    habit: Callable[[str, str], str] = lambda question, sql: sql

    def predict(self, question: str, gold: str, departure: Departure) -> str:
        sql = departure if isinstance(departure, str) else _edit(gold, departure)
        return self.habit(question, sql)


def _edit(sql: str, replacements: Mapping[str, str]) -> str:
    for old, new in replacements.items():
        if old not in sql:
            raise ValueError(f"cannot replace {old!r} in {sql!r}")
        sql = sql.replace(old, new)
    return sql


def _leave_placeholders(question: str, sql: str) -> str:
    """Older parsers copy only quoted text, and link only columns that share a name."""
    sql = _TEXT_VALUE.sub(lambda value: value[0] if f'"{value[1].strip("%")}"' in question else "1", sql)
    return _JOIN_ON_UNLIKE_NAMES.sub("", sql)


def _fence_nested_queries(question: str, sql: str) -> str:
    return f"```sql {sql}; ```" if "(SELECT" in sql else f"{sql};"


RUNS = (
    IllustrativeRun(
        "placeholder-parser",
        "parser",
        "Illustrative, not a real model's output: the gold SQL, edited to leave placeholder values"
        " and omit join conditions as older parsers do.",
        _leave_placeholders,
    ),
    IllustrativeRun(
        "schema-confuser",
        "confuser",
        "Illustrative, not a real model's output: the gold SQL, edited to confuse similar tables,"
        " columns and aggregates.",
    ),
    IllustrativeRun(
        "chatty-rewriter",
        "chatty",
        "Illustrative, not a real model's output: the gold SQL, restyled as chat models write it,"
        " with some extra columns, miscased values and invented names.",
        _fence_nested_queries,
    ),
)
