import sqlite3
from contextlib import closing

import pytest

from sqlsight.execution.runner import QueryError, QueryRunner
from tests.scoring_fixtures import make_database


@pytest.fixture
def runner():
    with QueryRunner(timeout=10) as runner:
        yield runner


@pytest.mark.parametrize(
    "sql",
    [
        "INSERT INTO orders (id) SELECT 99",
        "WITH gone AS (SELECT 1) DELETE FROM orders WHERE id IN gone",
        "REPLACE INTO orders (id) VALUES (1)",
        "UPDATE sqlite_master SET name = 'x'",
        "CREATE TEMP TABLE scratch (a)",
        "CREATE TEMP VIEW orders AS SELECT 1",
        "DROP TABLE IF EXISTS absent",
        "ALTER TABLE orders ADD COLUMN x",
        "PRAGMA query_only = OFF",
        "PRAGMA table_info(orders)",
        "ATTACH '{folder}/other.db' AS other",
        "ATTACH (SELECT '{folder}/other.db') AS other",
        "VACUUM",
        "VACUUM INTO (SELECT '{folder}/copy.db')",
        "BEGIN",
        "ANALYZE",
        "SELECT load_extension('{folder}/absent')",
        "SELECT 1; SELECT 2",
    ],
)
def test_anything_but_reading_is_refused(runner, shop, tmp_path, sql):
    with pytest.raises(QueryError) as failure:
        runner.run(shop, sql.format(folder=tmp_path))
    assert failure.value.status == "refused"
    assert not list(tmp_path.iterdir())
    assert runner.run(shop, "SELECT count(*) FROM orders").rows == [(10,)]


def test_virtual_tables_can_be_read(runner, tmp_path):
    script = "CREATE VIRTUAL TABLE notes USING fts5(body); INSERT INTO notes VALUES ('red kettle')"
    path = make_database(tmp_path / "notes.sqlite", script)
    assert runner.run(path, "SELECT body FROM notes WHERE notes MATCH 'kettle'").rows == [("red kettle",)]
    assert runner.run(path, "SELECT name FROM pragma_table_info('notes')").rows == [("body",)]


def test_a_row_limit_binds_only_the_call_that_sets_it(runner, shop):
    sql = "SELECT id FROM orders"
    for _ in range(2):
        with pytest.raises(QueryError, match="more than 9 rows"):
            runner.run(shop, sql, max_rows=9)
        assert len(runner.run(shop, sql, max_rows=10).rows) == 10


def test_a_wal_database_is_read_whole_and_gains_no_files(runner, tmp_path):
    path = make_database(tmp_path / "a #1?.sqlite", "PRAGMA journal_mode = WAL; CREATE TABLE t (a)")
    assert runner.run(path, "SELECT a FROM t").rows == []
    assert list(tmp_path.iterdir()) == [path]
    with closing(sqlite3.connect(path, isolation_level=None)) as writer, QueryRunner(10) as later:
        writer.execute("INSERT INTO t VALUES (1)")
        assert later.run(path, "SELECT a FROM t").rows == [(1,)]
