import sqlite3
from contextlib import closing

import pytest

from sqlsight.errors import SetupError
from sqlsight.execution import connection
from tests.scoring_fixtures import make_database


@pytest.fixture
def database(tmp_path):
    connection._check_library.cache_clear()
    return make_database(tmp_path / "t.sqlite", "CREATE TABLE t (a); INSERT INTO t VALUES ('Oslo')")


def test_double_quotes_hold_text_where_no_column_has_that_name(database):
    with closing(connection.connect(database)) as opened:
        assert opened.execute('SELECT "a" FROM t WHERE a = "Oslo"').fetchall() == [("Oslo",)]


def test_an_old_sqlite_is_named_instead_of_finding_no_tables(database, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 7, 17))
    with pytest.raises(SetupError, match=r"older than 3\.31"):
        connection.connect(database)
