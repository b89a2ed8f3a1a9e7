"""The whole table."""

from sqlsight.checklist.draw import Draw, Test, require_result


def select_all(draw: Draw) -> Test:
    table = draw.subject
    require_result(table.table.rows, table.fields)
    return Test(f"Show all the data in {table.the}.", f"SELECT * FROM {table.sql}")
