import pytest

from sqlsight.errors import InputError
from sqlsight.execution.schema import read_schema, sample_rows
from tests.scoring_fixtures import make_database


def test_tables_columns_and_keys(tmp_path):
    script = """
        CREATE TABLE "a""b" (id INTEGER PRIMARY KEY AUTOINCREMENT, twice AS (id * 2));
        CREATE TABLE child (parent REFERENCES "a""b", lost REFERENCES absent);
        CREATE VIEW broken AS SELECT * FROM absent;
    """
    schema = read_schema(make_database(tmp_path / "t.sqlite", script))
    assert {table.name: [it.name for it in table.columns] for table in schema.tables} == {
        'a"b': ["id", "twice"],
        "child": ["parent", "lost"],
    }
    assert schema.foreign_keys == (("child", "parent", 'a"b', "id"),)
    assert [table.name for table in schema.system_tables] == ["sqlite_sequence"]


def test_a_file_that_is_no_database_is_named(tmp_path):
    path = tmp_path / "notes.sqlite"
    path.write_text("just some notes " * 100)
    with pytest.raises(InputError, match=r"notes\.sqlite.*not a database"):
        read_schema(path)


def test_sample_rows_are_short_valid_text(tmp_path):
    script = "CREATE TABLE t AS SELECT CAST(x'636166E9' AS TEXT), hex(zeroblob(99)), x'0000', NULL, 1.5"
    rows = sample_rows(make_database(tmp_path / "t.sqlite", script), "t", 5)
    assert rows == [("caf\ufffd", "0" * 79 + "…", "(2 bytes)", None, "1.5")]
