import sqlite3
from contextlib import closing
from itertools import count

import pytest

from sqlsight.records import Database
from tests.scoring_fixtures import make_database


@pytest.fixture(scope="session")
def database_of(tmp_path_factory):
    folder, numbers = tmp_path_factory.mktemp("originals"), count()
    return lambda script, **fields: Database(
        make_database(folder / f"{next(numbers)}.sqlite", script), **fields
    )


@pytest.fixture(scope="session")
def verified(judge):
    """The verdict on a prediction that passes on the real database."""

    def run(*args, **options):
        verdict = judge(*args, verify=True, **options)
        assert verdict.correct, verdict
        assert ("lucky_pass" in verdict.flags) == (verdict.counterexample is not None)
        return verdict

    return run


@pytest.fixture(scope="session")
def check_counterexample():
    """With nothing but SQLite: it loads, its constraints hold, and the results differ."""

    def check(script, gold, prediction):
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.executescript(script)
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
            for backwards in (0, 1):
                connection.execute(f"PRAGMA reverse_unordered_selects = {backwards}")
                results = [connection.execute(sql).fetchall() for sql in (gold, prediction)]
                if not all("order by" in sql.lower() for sql in (gold, prediction)):
                    results = [sorted(rows, key=repr) for rows in results]
                assert results[0] != results[1]
            return connection.total_changes

    return check
