import pytest

from sqlsight.sql.features import sql_features


@pytest.mark.parametrize(
    ("sql", "features"),
    [
        ('SELECT *, "order by" FROM t -- join', []),
        ('SELECT count(*) FROM t WHERE a = "x or y"', ["aggregates", "text values"]),
        ("SELECT a * 2 FROM t x, u ORDER BY a, b LIMIT 1", ["JOIN", "ORDER BY", "LIMIT", "arithmetic"]),
        ("SELECT -a FROM t WHERE a BETWEEN -5 AND -3", []),
        ("SELECT 1.5 * -a FROM t", ["arithmetic"]),
        ('SELECT a FROM t WHERE a IN ("x", "y")', ["text values"]),
        ('SELECT a, b FROM t WHERE a IN (SELECT "x" FROM u)', ["subqueries"]),
        ("SELECT a FROM t, u, v", ["JOIN", "several JOINs"]),
        ("SELECT a FROM (SELECT a, b FROM t), u", ["JOIN", "subqueries"]),
        (
            "SELECT a FROM t LEFT JOIN u JOIN v WHERE a NOT IN (SELECT 1) OR b IS NULL",
            ["JOIN", "several JOINs", "outer JOIN", "subqueries", "negation", "OR", "NULL"],
        ),
    ],
)
def test_features(sql, features):
    assert sql_features(sql) == features
