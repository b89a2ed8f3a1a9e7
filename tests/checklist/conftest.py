import re
import sqlite3
from contextlib import closing

import pytest

from sqlsight import checklist
from sqlsight.checklist import ChecklistOptions, Corrections
from sqlsight.execution.connection import connect


@pytest.fixture
def load(tmp_path):
    """Reads one file's text, and gives its description and its stored cells by column."""

    def read(text, name="table.csv", encoding="utf-8", **corrections):
        path = tmp_path / name
        if text is not None:
            path.write_bytes(text.encode(encoding))
        options = ChecklistOptions(categories=["select_all"], corrections=Corrections(**corrections))
        made = checklist.generate([path], options)
        (database,), table = made.databases.values(), made.tables[0]
        with closing(sqlite3.connect(database.path)) as connection:
            rows = connection.execute(f'SELECT * FROM "{table.name}"').fetchall()
        names = [column.name for column in table.columns]
        return table, dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))

    return read


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    """Three CSV files: readers, books, and the loans that link them."""
    folder = tmp_path_factory.mktemp("sources") / "library"
    folder.mkdir()
    towns, genres = ("Cork", "St. John's", "Oslo", ""), ("crime", "poetry", "travel")
    files = {
        "readers": ["id,name,town,age"]
        + [
            f"{n},Reader {chr(65 + n % 26)}{chr(97 + n // 26)},{towns[n % 4]},{18 + n * 7 % 53}"
            for n in range(1, 41)
        ],
        "books": ["book_id,title,genre,price,paperback"]
        + [f"B{n:03},Tale: {n},{genres[n % 3]},{5 + n * 1.25},{n % 2 == 0}" for n in range(1, 31)],
        "loans": ["loan_id,reader_id,book_id,lent_on,fine"]
        + [
            f"{n},{1 + n * n % 37},B{1 + n * 5 % 28:03},"
            f"{2020 + n % 3}-{1 + n % 12:02}-{1 + n % 28:02},{n % 9 or ''}"
            for n in range(1, 121)
        ],
    }
    for name, lines in files.items():
        (folder / f"{name}.csv").write_text("\n".join(lines))
    return folder


@pytest.fixture(scope="session")
def assert_sound(judge):
    """By SQLite, not the generator's own sums: each gold scores, has rows, and sorts in only one way."""

    def check(made):
        (database,) = made.databases.values()
        with closing(connect(database.path)) as forwards, closing(_backwards(forwards)) as backwards:
            for (gold,) in (question.golds for question in made.questions):
                verdict = judge(gold, gold, database=database)
                assert (verdict.correct, verdict.flags) == (True, ()), (gold, verdict)
                rows = forwards.execute(gold).fetchall()
                assert rows, gold
                assert rows != [(0,)] or "SELECT COUNT(" not in gold, gold
                if re.search(r" (ASC|DESC)( LIMIT \d+)?$", gold):
                    assert backwards.execute(gold).fetchall() == rows, gold

    return check


def _backwards(original):
    copy = sqlite3.connect(":memory:")
    original.backup(copy)
    copy.text_factory = original.text_factory
    copy.execute("PRAGMA reverse_unordered_selects = ON")
    return copy
