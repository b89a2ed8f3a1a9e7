"""One figure for the table, or for the rows that meet a condition."""

from sqlsight.checklist.aggregates import of_number
from sqlsight.checklist.conditions import any_condition, scope
from sqlsight.checklist.draw import Draw, Test
from sqlsight.checklist.shapes import repeating, row_count, rows_of


def aggregate(draw: Draw) -> Test:
    return draw.in_turn((_count, _count_where, _count_distinct, _of_all, _of_all, _of_some, _of_some))(draw)


def _count(draw: Draw) -> Test:
    return Test(f"How many rows are there in {draw.subject.the}?", f"SELECT COUNT(*) FROM {draw.subject.sql}")


def _count_where(draw: Draw) -> Test:
    return row_count(draw.subject, any_condition(draw))


def _count_distinct(draw: Draw) -> Test:
    table, field = draw.subject, repeating(draw)
    return Test(
        f"How many different values of {field.words} are there in {table.the}?{scope([field]).proviso}",
        f"SELECT COUNT(DISTINCT {field.sql}) FROM {table.sql}",
    )


def _of_all(draw: Draw) -> Test:
    table, figure = draw.subject, of_number(draw)
    return Test(
        f"What is the {figure.words} in {table.the}?{scope(figure.fields).proviso}",
        f"SELECT {figure.sql} FROM {table.sql}",
    )


def _of_some(draw: Draw) -> Test:
    table, figure = draw.subject, of_number(draw)
    condition = any_condition(draw, *figure.fields)
    return Test(
        f"What is the {figure.words} {rows_of(table, [condition])}?"
        f"{scope(figure.fields, [condition]).proviso}",
        f"SELECT {figure.sql} FROM {table.sql} WHERE {condition.sql}",
    )
