"""Whatever the names and values, every test that is generated is sound."""

import csv
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from sqlsight import checklist
from sqlsight.checklist import ChecklistOptions
from sqlsight.sql.quoting import identifier

AWKWARD = [
    "a`b",
    "it's",
    'say "x"',
    "x:y",
    ":p",
    "?",
    "%_",
    "a;b",
    "--",
    "/*",
    "```",
    "[z]",
    "a.b",
    "a\nb",
    "\\",
]
WORDS = [
    "select",
    "order",
    "rowid",
    "None",
    "NULL",
    "id",
    "paid",
    "Größe",
    "größe",
    "名前",
    "🙂",
    "a",
    "A",
    "a ",
]
texts = st.sampled_from(AWKWARD + WORDS) | st.text(
    st.characters(exclude_categories=["Cs"], min_codepoint=1), max_size=5
)
names = texts.filter(str.strip)
cells = st.sampled_from(
    [
        texts,
        st.sampled_from(AWKWARD[:3]),
        st.sampled_from(["Yes", "No"]),
        st.sampled_from(["007", "10", "9", "1.50", ""]),
        st.integers(0, 4),
        st.integers(-(2**63), 2**63 - 1),
        st.floats(),
        st.integers(-9999, 9999).map(lambda cents: cents / 100),
        st.dates().map(str),
        st.datetimes().map(str),
        st.binary(max_size=2) | st.integers(0, 2) | texts,
    ]
)


@st.composite
def tables(draw):
    header = draw(st.lists(names, min_size=1, max_size=5, unique_by=str.lower))
    columns = [draw(cells) | draw(st.sampled_from([st.nothing(), st.none()])) for _ in header]
    return header, draw(st.lists(st.tuples(*columns), min_size=draw(st.sampled_from([1, 6])), max_size=10))


@settings(max_examples=25)
@given(
    st.lists(names, min_size=2, max_size=2, unique_by=str.lower),
    tables(),
    tables(),
    st.sampled_from(["", "TEXT", "NUMERIC", "TEXT COLLATE NOCASE"]),
    st.sampled_from([None, 30]),
)
def test_sqlite_files(assert_sound, titles, parent, child, declared, budget):
    with TemporaryDirectory() as folder:
        path = Path(folder, "odd.sqlite")
        with closing(sqlite3.connect(path)) as connection, connection:
            keys = (
                "own_key INTEGER UNIQUE",
                f"its_key {declared} REFERENCES {identifier(titles[0])} (own_key)",
            )
            for title, (header, rows), key, spread in zip(
                titles, (parent, child), keys, (99, 3), strict=True
            ):
                columns = ", ".join(f"{identifier(name)} {declared}" for name in header)
                connection.execute(f"CREATE TABLE {identifier(title)} ({key}, {columns})")
                insert = f"INSERT INTO {identifier(title)} VALUES (?{', ?' * len(header)})"
                connection.executemany(insert, [(at % spread, *row) for at, row in enumerate(rows)])
        assert_sound(checklist.generate([path], ChecklistOptions(size=44, budget=budget)))


@settings(max_examples=25)
@given(tables())
def test_csv_files(assert_sound, table):
    header, rows = table
    with TemporaryDirectory() as folder:
        path = Path(folder, "it's `odd`.csv")
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file, quoting=csv.QUOTE_ALL)
            writer.writerows([["row", *header], *([at, *row] for at, row in enumerate(rows))])
        made = checklist.generate([path], ChecklistOptions(size=44))
        assert made.tables[0].rows == len(rows)
        assert_sound(made)
