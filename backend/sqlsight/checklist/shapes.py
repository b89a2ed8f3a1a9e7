"""The shapes of query that several categories share."""

import numpy as np

from sqlsight.checklist.aggregates import count_distinct
from sqlsight.checklist.conditions import Condition, scope
from sqlsight.checklist.draw import Draw, Subject, Test, names, require, require_result
from sqlsight.checklist.english import series
from sqlsight.checklist.fields import Field, spoken_list

NOTHING_TO_SORT = "a column that sorts in one clear way"


def projection(table: Subject, fields: list[Field]) -> Test:
    require_result(table.table.rows, fields)
    return Test(
        f"Show {spoken_list(fields)} of every row in {table.the}.",
        f"SELECT {names(fields)} FROM {table.sql}",
    )


def selection(table: Subject, condition: Condition, fields: list[Field] | None = None) -> Test:
    """Of all columns, unless `fields` are given."""
    require_result(condition.size, fields or table.fields)
    shown = spoken_list(fields) if fields else "all columns"
    return Test(
        f"Show {shown} of every row in {table.the} where {condition.words}.",
        f"SELECT {names(fields) if fields else '*'} FROM {table.sql} WHERE {condition.sql}",
    )


def row_count(table: Subject, condition: Condition) -> Test:
    require(condition.size, "its queries return no rows")
    return Test(
        f"How many rows are there in {table.the} where {condition.words}?",
        f"SELECT COUNT(*) FROM {table.sql} WHERE {condition.sql}",
    )


def rows_of(table: Subject, conditions: list[Condition]) -> str:
    if not conditions:
        return f"in {table.the}"
    return f"among the rows of {table.the} where {' and '.join(it.words for it in conditions)}"


def distinct(table: Subject, fields: list[Field], conditions: list[Condition]) -> Test:
    rows = scope(fields, conditions)
    count = count_distinct(fields, rows.rows)
    require(count < rows.size, "no values repeat, so DISTINCT would change nothing")
    require_result(count, fields)
    what = "values" if len(fields) == 1 else "combinations"
    return Test(
        f"List the different {what} of {series([it.words for it in fields])} "
        f"{rows_of(table, conditions)}.{rows.proviso}",
        f"SELECT DISTINCT {names(fields)} FROM {table.sql}{rows.where}",
    )


def direction(field: Field, descending: bool) -> str:
    if field.kind == "date":
        return "from latest to earliest" if descending else "from earliest to latest"
    if field.kind == "number":
        return "from highest to lowest" if descending else "from lowest to highest"
    return "in descending order" if descending else "in ascending order"


def ordering(draw: Draw, by: Field, fields: list[Field] | None, conditions: list[Condition]) -> Test:
    """Sort keys are added until only rows that look the same can tie."""
    table, descending = draw.subject, draw.in_turn((False, True))
    shown, keys = fields or table.fields, [by]
    rows = scope(keys, conditions)
    require_result(rows.size, shown)
    require(np.ptp(by.codes[rows.rows]) > 0, "its rows all have the same sort key")
    if shown != keys and count_distinct(keys, rows.rows) < rows.size:
        unique = [
            it for it in table.fields if it.column.is_unique and not it.column.missing and it.is_sortable
        ]
        rest = [field for field in shown if field is not by]
        if len(rest) == 1 and rest[0].is_sortable and not rest[0].column.missing:
            unique = rest
        require(unique, "rows tie, and there is no key to break the ties")
        keys.append(next((it for it in unique if it.column is table.table.key), unique[0]))
    ties = f" Break ties by {keys[1].words}, {direction(keys[1], False)}." if keys[1:] else ""
    order = ", ".join([f"{by.sql} {'DESC' if descending else 'ASC'}", *(f"{it.sql} ASC" for it in keys[1:])])
    where = f" where {' and '.join(it.words for it in conditions)}" if conditions else ""
    sort = "sorted" if shown == [by] else f"sorted by {by.words}"
    return Test(
        f"Show {spoken_list(fields) if fields else 'all columns'} of every row in {table.the}{where}, "
        f"{sort} {direction(by, descending)}.{ties}{rows.proviso}",
        f"SELECT {names(fields) if fields else '*'} FROM {table.sql}{rows.where} ORDER BY {order}",
    )


def sort_key(draw: Draw) -> Field:
    return draw.field(lambda it: it.is_sortable, NOTHING_TO_SORT)


def repeating(draw: Draw, *besides: Field) -> Field:
    """A category, unless the table has too few."""
    fitting = [
        it for it in draw.subject.fields if it.is_label and not it.column.is_unique and it not in besides
    ]
    what = "two columns" if besides else "a column"
    return draw.one([it for it in fitting if it.is_group] or fitting, f"it needs {what} whose values repeat")
