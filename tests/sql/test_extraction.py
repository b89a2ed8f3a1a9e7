import pytest

from sqlsight.sql.extraction import extract_sql


@pytest.mark.parametrize(
    "text",
    [
        "```sql\nSELECT a FROM t;\n```",
        "```SQLite\r\nSELECT a FROM t\r\n```",
        "```sql SELECT a FROM t ```",
        "```SELECT a FROM t```",
        "```\nSELECT a FROM t",
        "Here's the query:\n```sql\nSELECT a FROM t\n```\nIt's short.",
        "Select the column like so:\n```sql\nSELECT a FROM t\n```",
        "A first try:\n```sql\nSELECT b\n```\nBetter:\n```sql\nSELECT a FROM t\n```\nGives:\n```\n| a |\n```",
        "SELECT a FROM t\n```\nThat's all.",
        "SELECT a FROM t; Select the rows you need, and that's it.",
        "SELECT a FROM t; Drop the table if you like; or not",
        "SELECT a FROM t;\n\n## Explanation",
    ],
)
def test_the_query_is_taken_out(text):
    sql, start, trimmed = extract_sql(text)
    assert (sql.strip(), trimmed) == ("SELECT a FROM t", True)
    assert text.startswith(sql, start)


@pytest.mark.parametrize(
    "text",
    ["SELECT '```sql', ';' FROM t", "SELECT 1; DROP TABLE t", "SELECT 1; SELECT 2", "SELECT 1 /* ; a */ + 2"],
)
def test_sql_stays_as_written(text):
    assert extract_sql(text) == (text, 0, False)


def test_stray_semicolons_are_no_extraction():
    assert extract_sql("; SELECT 1;; -- done") == ("SELECT 1", 2, False)
