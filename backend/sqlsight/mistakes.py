"""The kinds of mistake that sqlsight names, in the order in which they are likely to be a failure's cause."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

Family = Literal[
    "table", "column", "value", "operator", "condition", "function", "clause", "subquery", "other"
]
# MAVIDSQL's four.
Pattern = Literal["schema_confusion", "lexical_comprehension", "speculative_value", "sql_irregularity"]


class Mistake(NamedTuple):
    title: str
    family: Family
    pattern: Pattern


_SCHEMA: Pattern = "schema_confusion"
_LEXICAL: Pattern = "lexical_comprehension"
_VALUE: Pattern = "speculative_value"
_IRREGULAR: Pattern = "sql_irregularity"

MISTAKES = {
    "unknown_table": Mistake("Table that does not exist", "table", _SCHEMA),
    "unknown_column": Mistake("Column that does not exist", "column", _SCHEMA),
    "invalid_sql": Mistake("SQL that does not run", "other", _IRREGULAR),
    "missing_join_condition": Mistake("Join without a condition", "table", _IRREGULAR),
    "placeholder_value": Mistake("Placeholder for a value", "value", _VALUE),
    "value_case": Mistake("Value in another letter case", "value", _VALUE),
    "wrong_join": Mistake("Wrong join condition", "table", _SCHEMA),
    "missing_group_by": Mistake("Missing GROUP BY", "clause", _LEXICAL),
    "missing_column": Mistake("Missing output column", "column", _LEXICAL),
    "absent_value": Mistake("Value that is not in its column", "value", _VALUE),
    "wrong_value": Mistake("Wrong value", "value", _VALUE),
    "wrong_column": Mistake("Wrong column", "column", _SCHEMA),
    "wrong_table": Mistake("Wrong table", "table", _SCHEMA),
    "extra_column": Mistake("Extra output column", "column", _LEXICAL),
    "missing_condition": Mistake("Missing condition", "condition", _LEXICAL),
    "wrong_condition": Mistake("Wrong condition", "condition", _LEXICAL),
    "missing_table": Mistake("Missing table", "table", _SCHEMA),
    "wrong_aggregate": Mistake("Wrong aggregate", "function", _LEXICAL),
    "missing_aggregate": Mistake("Missing aggregate", "function", _LEXICAL),
    "extra_aggregate": Mistake("Extra aggregate", "function", _LEXICAL),
    "wrong_operator": Mistake("Wrong comparison", "operator", _LEXICAL),
    "wrong_connector": Mistake("AND for OR, or OR for AND", "operator", _LEXICAL),
    "sort_direction": Mistake("Wrong sort direction", "other", _LEXICAL),
    "extra_group_by": Mistake("Extra GROUP BY", "clause", _LEXICAL),
    "missing_order_by": Mistake("Missing ORDER BY", "clause", _LEXICAL),
    "missing_limit": Mistake("Missing LIMIT", "clause", _LEXICAL),
    "extra_limit": Mistake("Extra LIMIT", "clause", _LEXICAL),
    "wrong_limit": Mistake("Wrong LIMIT", "clause", _VALUE),
    "set_operation": Mistake("Wrong set operation", "clause", _LEXICAL),
    "wrong_function": Mistake("Wrong function", "function", _LEXICAL),
    "missing_function": Mistake("Missing function", "function", _LEXICAL),
    "extra_function": Mistake("Extra function", "function", _LEXICAL),
    "extra_table": Mistake("Extra table", "table", _SCHEMA),
    "wrong_arithmetic": Mistake("Wrong arithmetic", "function", _LEXICAL),
    "wrong_argument": Mistake("Wrong argument", "function", _VALUE),
    "integer_division": Mistake("Integer division", "function", _IRREGULAR),
    "other_columns": Mistake("Computed from other columns", "column", _SCHEMA),
    "extra_condition": Mistake("Extra condition", "condition", _LEXICAL),
    "join_type": Mistake("Wrong kind of join", "table", _IRREGULAR),
    "missing_distinct": Mistake("Missing DISTINCT", "other", _LEXICAL),
    "extra_distinct": Mistake("Extra DISTINCT", "other", _LEXICAL),
    "missing_null_check": Mistake("Missing IS NOT NULL", "condition", _LEXICAL),
    "extra_null_check": Mistake("Extra IS NOT NULL", "condition", _LEXICAL),
    "wrong_grouping": Mistake("Grouped by another column", "column", _SCHEMA),
    "tied_rows": Mistake("One top row, or all that tie", "subquery", _LEXICAL),
    "missing_subquery": Mistake("Missing subquery", "subquery", _LEXICAL),
    "extra_subquery": Mistake("Extra subquery", "subquery", _LEXICAL),
    "extra_order_by": Mistake("Extra ORDER BY", "clause", _LEXICAL),
    "duplicate_rows": Mistake("Right rows, wrong repeats", "other", _LEXICAL),
    "row_order": Mistake("Right rows, wrong order", "other", _LEXICAL),
    "other_result": Mistake("Other result, cause not found", "other", _LEXICAL),
}
RANKS = {kind: rank for rank, kind in enumerate(MISTAKES)}


def patterns_of(kinds: Iterable[str]) -> list[Pattern]:
    found = {MISTAKES[kind].pattern for kind in kinds}
    return [pattern for pattern in get_args(Pattern) if pattern in found]
