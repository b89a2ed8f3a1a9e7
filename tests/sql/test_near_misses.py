"""Mistakes that are easily taken for another, with every kind that each should get."""

import pytest

from sqlsight.records import ForeignKey
from sqlsight.sql.catalog import Catalog
from sqlsight.sql.differences import find_differences
from sqlsight.sql.differences.outline import Outline
from sqlsight.sql.resolve import resolve

CATALOG = Catalog(
    {
        "emp": ["id", "name", "age", "pay", "city", "active", "dept_id"],
        "dept": ["id", "name", "No. of staff", "No. of desks"],
    },
    [ForeignKey("emp", "dept_id", "dept", "id")],
    ["emp.id", "dept.id"],
)
EMP = "SELECT name FROM emp"
JOINED = "FROM dept d JOIN emp e ON e.dept_id = d.id"
LEFT = JOINED.replace("JOIN", "LEFT JOIN")
OLDEST = "WHERE age = (SELECT max(age) FROM emp)"

# A template, what the gold and the prediction put in it, the kinds found, and words of the first.
CASES = [
    (f"{EMP} GROUP BY 1 HAVING count(*) > {{}}", "2", "1", "wrong_value", "with 1 where"),
    (f"{EMP} WHERE active = {{}}", "0", "1", "wrong_value", "with 1 where"),
    (f"{EMP} WHERE city = 'Oslo' AND age > {{}}", "30", "1", "wrong_value", "with 1 where"),
    (f"{EMP} WHERE {{}}", "city = 'Oslo'", "active = 1", "wrong_condition", "requires active = 1"),
    (f"{EMP} WHERE city = {{}}", "'Oslo'", "1", "placeholder_value", "with 1 where"),
    (f"{EMP} WHERE active = {{}}", "1", "TRUE", "", ""),
    (f"{EMP} WHERE active {{}}", "= 1", "IS FALSE", "wrong_value", "with FALSE where"),
    (f"{EMP} {{}}", "", "WHERE age IS NOT 40", "extra_condition", "also requires age IS NOT 40"),
    (f"{EMP} WHERE {{}} = 'Oslo'", "city", "`town`", "unknown_column wrong_column", "uses town,"),
    ("SELECT {} FROM emp", "city", "[town]", "unknown_column wrong_column", "uses town,"),
    (f"{EMP} WHERE city = {{}}", "'Oslo'", '"Oslo"', "", ""),
    (
        "SELECT {} FROM dept",
        "name",
        "dept.`No. of cats`",
        "unknown_column wrong_column",
        "no. of cats, which dept",
    ),
    (f"SELECT {{}}.name {JOINED}", "e", "x", "unknown_column", "uses x.name, but no table there goes by"),
    ("SELECT age FROM dept d JOIN emp e ON {}.dept_id = d.id", "e", "emp", "unknown_column", "emp.dept_id"),
    ("SELECT age FROM (SELECT {} FROM emp)", "age", "pay", "unknown_column", "out of reach"),
    (
        "SELECT 1 FROM dept JOIN emp ON {} = pay",
        "`No. of staff`",
        "`No. of desks`",
        "wrong_join",
        "dept.No. of desks",
    ),
    ("SELECT 1 FROM dept WHERE id {} (SELECT dept_id FROM emp)", "NOT IN", "IN", "wrong_operator", "id IN ("),
    ("SELECT 1 FROM dept WHERE id {} (SELECT dept_id FROM emp)", "IN", "NOT IN", "wrong_operator", "NOT IN"),
    (
        f"{EMP} WHERE {{}} (SELECT * FROM dept)",
        "NOT EXISTS",
        "EXISTS",
        "wrong_operator",
        "NOT EXISTS (SELECT",
    ),
    (f"{EMP} WHERE {{}}", "age = pay", "pay != age", "wrong_operator", "requires age != pay"),
    (f"{EMP} WHERE {{}}", "age > pay", "pay > age", "wrong_operator", "requires age < pay"),
    (f"{EMP} {{}}", "WHERE age = pay", "", "missing_condition", "age = pay"),
    (
        f"SELECT 1 {JOINED} GROUP BY {{}}.name",
        "e",
        "d",
        "wrong_grouping",
        "dept.name where the gold groups by emp.name",
    ),
    (f"{EMP} ORDER BY {{}}", "age", "dept_id, age", "extra_order_by", "also sorts by dept_id"),
    (f"{EMP} ORDER BY {{}} LIMIT 1", "city, age DESC", "city", "missing_order_by", "does not sort by age"),
    (f"{EMP} ORDER BY {{}}", "city, age", "age, city", "wrong_column", "age before city"),
    ("SELECT count({}) FROM emp", "*", "dept_id", "extra_null_check", "where emp.dept_id is NULL"),
    (
        f"SELECT count({{}}) {LEFT}",
        "e.id",
        "*",
        "missing_null_check",
        "also counts the rows where emp.id is NULL",
    ),
    (f"SELECT count({{}}) {LEFT}", "e.id", "e.dept_id", "", ""),
    (f"SELECT count({{}}) {LEFT}", "d.id", "*", "", ""),
    (f"SELECT count({{}}) {JOINED}", "e.dept_id", "*", "", ""),
    ("SELECT count(e.id) {}", LEFT, JOINED, "join_type", "drops the unmatched"),
    (
        "SELECT age FROM {} ON dept_id = dept.id",
        "dept LEFT JOIN emp",
        "emp LEFT JOIN dept",
        "join_type",
        "rows of emp",
    ),
    ("SELECT age FROM {} ON dept_id = dept.id", "dept LEFT JOIN emp", "emp RIGHT JOIN dept", "", ""),
    (f"{EMP} {{}}", OLDEST, "", "missing_condition missing_subquery", "age = (SELECT MAX(age)"),
    (f"{EMP} {{}}", OLDEST, OLDEST.replace("max", "min"), "wrong_aggregate", "MIN(age)"),
    (f"{EMP} {{}}", OLDEST, OLDEST.replace("=", "<"), "wrong_operator", "age < ("),
    (f"{EMP} {{}}", OLDEST, OLDEST.replace("=", "IN"), "", ""),
    ("SELECT {} FROM emp", "CAST(age AS REAL) / id", "CAST(age / id AS REAL)", "integer_division", "real"),
    (
        "SELECT {} FROM emp WHERE pay > 0.5",
        "100.0 * age / id",
        "age / id * 100.0",
        "integer_division",
        "real",
    ),
    ("SELECT {} FROM emp", "avg(age) * 1.0 / 2", "avg(age) / 2", "", ""),
    ("SELECT {} FROM emp", "count(DISTINCT city)", "DISTINCT count(city)", "missing_distinct", "duplicates"),
    (
        f"{EMP} WHERE {{}} (age > 3 AND id = 4)",
        "",
        "NOT",
        "wrong_operator wrong_operator wrong_connector",
        "age <= 3",
    ),
    (f"{EMP} WHERE {{}}", "age <= 3 OR id != 4", "NOT (age > 3 AND id = 4)", "", ""),
    (f"{EMP} WHERE {{}}", "age < 26 OR age > 40", "age NOT BETWEEN 26 AND 40", "", ""),
    (
        f"{EMP} WHERE id = 4 AND {{}}",
        "(age > 5 OR pay < 3)",
        "age > 5 OR pay < 3",
        "wrong_connector",
        "(age > 5 OR",
    ),
    (f"{EMP} WHERE {{}}", "id = 4 AND age IN (5, 6)", "(age = 6 OR (age = 5)) AND id = 4", "", ""),
    (f"{EMP} UNION SELECT {{}} FROM dept", "name", "id", "wrong_column", "returns id where"),
    ("SELECT name FROM {} UNION SELECT name FROM {}", "emp|dept", "dept|emp", "", ""),
    (
        f"{EMP} WHERE {{}} EXCEPT {EMP} WHERE {{}}",
        "id > 2|age > 3",
        "age > 3|id > 2",
        "set_operation",
        "other way",
    ),
    (f"SELECT count(*) FROM ({EMP} {{}} {EMP})", "UNION", "INTERSECT", "set_operation", "uses INTERSECT"),
    ("SELECT rank() OVER (ORDER BY age {}) FROM emp", "DESC", "", "sort_direction", "age ascending"),
    ("SELECT iif(age > 30, {}) FROM emp", "'y', 'n'", "'n', 'y'", "wrong_argument", "'n', 'y') where"),
    ("SELECT sum(iif(age > 30, {})) FROM emp", "1, 0", "0, 1", "wrong_operator", "age <= 30"),
]


@pytest.mark.parametrize(("template", "wanted", "given", "kinds", "words"), CASES)
def test_a_mistake_gets_its_own_name_and_no_other(template, wanted, given, kinds, words):
    queries = (template.format(*it.split("|")) for it in (wanted, given))
    found = find_differences(*(Outline(resolve(sql, CATALOG), CATALOG) for sql in queries), CATALOG)
    assert [it.kind for it in found] == kinds.split()
    assert not found or words in found[0].message
