import sqlite3
from contextlib import closing

import pytest

from sqlsight.records import ForeignKey

OVER, FROM = "SELECT n FROM t WHERE n > 5", "SELECT n FROM t WHERE n >= 5"
schemas = {
    "STRICT, WITHOUT ROWID": "CREATE TABLE t (k TEXT PRIMARY KEY, n INT, b BLOB) STRICT, WITHOUT ROWID;"
    "INSERT INTO t VALUES ('a', 1, X'00'), ('b', 9, X'01')",
    "a generated column": "CREATE TABLE t (a INT, n INT AS (a + 1), z TEXT); "
    "INSERT INTO t VALUES (3, 'x'), (9, 'y');"
    "CREATE TABLE unused (a)",
    "a view of a view": "CREATE TABLE u (n INT); INSERT INTO u VALUES (1), (9);"
    "CREATE VIEW t(n) AS SELECT n FROM v -- why\n; CREATE VIEW v AS SELECT n FROM u WHERE n > 0",
    "a CHECK across columns": "CREATE TABLE t (low INT, n INT, CHECK (low < n)); "
    "INSERT INTO t VALUES (0, 1), (8, 9)",
    "a composite key": "CREATE TABLE p (a, b, PRIMARY KEY (a, b)); INSERT "
    "INTO p VALUES (1, 2), (1, 3), (2, 2);"
    "CREATE TABLE t (n INT, a, b, FOREIGN KEY (a, b) REFERENCES p); "
    "INSERT INTO t VALUES (1, 1, 2), (9, 2, 2)",
    "a cycle": "CREATE TABLE p (id INTEGER PRIMARY KEY, t NOT NULL "
    "REFERENCES t); INSERT INTO p VALUES (1, 7);"
    "CREATE TABLE t (id INTEGER PRIMARY KEY, n INT, p NOT NULL REFERENCES p); INSERT INTO t VALUES (7, 9, 1)",
    "keys that are each other's": "CREATE TABLE p (n INTEGER PRIMARY KEY "
    "REFERENCES t); INSERT INTO p VALUES (9);"
    "CREATE TABLE t (n INTEGER PRIMARY KEY REFERENCES p); INSERT INTO t VALUES (9)",
    "real orphans": "CREATE TABLE p (id INTEGER PRIMARY KEY); CREATE "
    "TABLE t (n INT, p TEXT REFERENCES P(ID));"
    "INSERT INTO t VALUES (9, 'none')",
    "no rows": "CREATE TABLE t (n INT NOT NULL, day DATE, anything)",
    "odd text and names": 'CREATE TABLE t (n INT, "a ""b"".c" TEXT, f REAL);'
    "INSERT INTO t VALUES (9, CAST(X'61E900' AS TEXT), 9e999), (1, hex(zeroblob(50000)), 0.1)",
    "a trigger": "CREATE TABLE t (n INT); INSERT INTO t VALUES (9);"
    "CREATE TRIGGER no BEFORE INSERT ON t BEGIN SELECT RAISE(ABORT, 'no'); END",
}


@pytest.mark.parametrize("schema", schemas.values(), ids=schemas)
def test_the_schema_is_kept(verified, database_of, check_counterexample, schema):
    script = verified(OVER, FROM, database=database_of(schema)).counterexample
    assert check_counterexample(script, OVER, FROM) <= 4


@pytest.mark.parametrize("target", ["nowhere(id)", "p(absent)", "p(repeated)", "p"])
def test_a_broken_key_does_not_stop_it(verified, database_of, target):
    schema = (
        "CREATE TABLE p (repeated); CREATE TABLE t (n INT, p "
        f"REFERENCES {target}); INSERT INTO t VALUES (9, 1)"
    )
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(verified(OVER, FROM, database=database_of(schema)).counterexample)
        assert connection.execute("SELECT n FROM t").fetchall() == [(5,)]


PAIRS = "INSERT INTO t VALUES (1, 1), (1, 2), (2, 1)"
ALL, DISTINCT = "SELECT n FROM t WHERE m = 1", "SELECT DISTINCT n FROM t WHERE m = 1"
JOIN = "SELECT n FROM t JOIN p ON m = p.id"
PARENT = (
    f"CREATE TABLE p (id INTEGER PRIMARY KEY); CREATE TABLE t (n, m); {PAIRS}; INSERT INTO p VALUES (1), (2)"
)
RULED_OUT = {
    "CHECK": ("CREATE TABLE t (n INT CHECK (n != 5)); INSERT INTO t VALUES (9)", OVER, FROM),
    "a unique index": (
        f"CREATE TABLE t (n, m); CREATE UNIQUE INDEX one ON t (n) WHERE m = 1;{PAIRS}, (1, 2)",
        ALL,
        DISTINCT,
    ),
    "no real row repeats": (f"CREATE TABLE t (n, m); {PAIRS}", ALL, DISTINCT),
    "a key that is not declared": (PARENT, "SELECT n FROM t", JOIN),
    "yes or no": (
        "CREATE TABLE t (n INT); INSERT INTO t VALUES (0), (1), (1)",
        "SELECT n FROM t WHERE n = 1",
        "SELECT n FROM t WHERE n > 0",
    ),
    "a collation's choice": (
        "CREATE TABLE t (n TEXT COLLATE NOCASE); INSERT INTO t VALUES ('a'), ('A'), ('a')",
        "SELECT DISTINCT n FROM t",
        "SELECT DISTINCT n FROM (SELECT n FROM t ORDER BY -rowid LIMIT 99)",
    ),
    "a tie in a view": (
        f"CREATE TABLE t (n, m); {PAIRS}; CREATE VIEW top AS SELECT m FROM t ORDER BY n DESC LIMIT 1",
        "SELECT m FROM top",
        "SELECT m FROM t ORDER BY n DESC, m DESC LIMIT 1",
    ),
}


@pytest.mark.parametrize(("schema", "gold", "prediction"), RULED_OUT.values(), ids=RULED_OUT)
def test_what_the_real_database_rules_out_refutes_nothing(verified, database_of, schema, gold, prediction):
    assert verified(gold, prediction, database=database_of(schema)).flags == ()


def test_a_benchmarks_listed_keys_are_kept(verified, database_of):
    schema, gold = f"{PARENT}; INSERT INTO t VALUES (7, 77)", "SELECT n FROM t WHERE n < 7"
    prediction = f"{JOIN} WHERE n < 7"
    assert verified(gold, prediction, database=database_of(schema)).counterexample
    listed = database_of(schema, foreign_keys=(ForeignKey("T", "M", "p", "id"),))
    assert verified(gold, prediction, database=listed).flags == ()


@pytest.mark.parametrize(
    ("columns", "rows", "repeats"),
    [
        ("city, x", 5, True),
        ("city, x", 30, False),
        ("email, x", 5, False),
        ("name, x", 5, False),
        ("name, age", 5, True),
        ("last_name, x", 30, True),
    ],
)
def test_what_is_key_like(verified, database_of, columns, rows, repeats):
    values = ", ".join(f"('text {it}', {it})" for it in range(rows))
    database = database_of(f"CREATE TABLE t ({columns}); INSERT INTO t VALUES {values}")
    pair = (f"SELECT {it} {columns.split(',')[0]} FROM t" for it in ("", "DISTINCT"))
    assert bool(verified(*pair, database=database).counterexample) == repeats


@pytest.mark.parametrize(
    "schema",
    [
        "CREATE VIRTUAL TABLE t USING fts5(n)",
        "CREATE TABLE t (n INT, CHECK (0)); PRAGMA ignore_check_constraints = ON; INSERT INTO t VALUES (9)",
        "CREATE TABLE u (n); CREATE VIEW t AS SELECT n + random() AS n FROM u",
    ],
)
def test_where_no_database_would_do_it_says_so(verified, database_of, schema):
    assert "unverified" in verified(OVER, FROM, database=database_of(schema)).flags
