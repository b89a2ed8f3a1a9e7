import pytest

from sqlsight import InputError
from sqlsight.checklist import Corrections, inspect
from sqlsight.checklist.english import spoken_names
from tests.scoring_fixtures import make_database


def links(tables):
    return {
        f"{table.name}.{it.name}": it.refers_to for table in tables for it in table.columns if it.refers_to
    }


def test_kinds_come_from_values_and_whole_words(load):
    columns = {
        "customerID": ("identifier", lambda n: n % 9),
        "width": ("number", lambda n: n * 3 + 7),
        "paid": ("boolean", lambda n: ("Yes", "No")[n % 2]),
        "valid": ("boolean", lambda n: n % 2),
        "number of rooms": ("number", lambda n: n % 11),
        "colour": ("category", lambda n: ("red", "green", "blue")[n % 3]),
        "born": ("date", lambda n: f"{1950 + n}-01-02"),
        "remark": ("text", lambda n: f"seen {n} times"),
        "ticket": ("identifier", lambda n: f"T-{n}"),
        "tags": ("list", lambda n: f"['a', 'b{n}']"),
    }
    rows = [";".join(str(cell(n)) for _, cell in columns.values()) for n in range(60)]
    table, _ = load("\n".join([";".join(columns), *rows]))
    assert {it.name: it.kind for it in table.columns} == {name: kind for name, (kind, _) in columns.items()}
    assert table.key == "ticket"


def test_likely_keys_need_both_names_and_values_to_agree(library):
    tables = inspect([library], Corrections())
    assert {it.name: it.key for it in tables} == {"books": "book_id", "loans": "loan_id", "readers": "id"}
    assert links(tables) == {"loans.reader_id": "readers.id", "loans.book_id": "books.book_id"}


def test_keys_can_be_corrected(library):
    corrections = Corrections(keys={"books": "title"}, links={"loans.book_id": "none", "fine": "readers.id"})
    tables = inspect([library], corrections)
    assert tables[0].key == "title"
    assert links(tables) == {"loans.reader_id": "readers.id", "loans.fine": "readers.id"}


@pytest.mark.parametrize(
    ("correction", "message"),
    [
        ({"kinds": {"agee": "number"}}, "No column is called 'agee'"),
        ({"kinds": {"age": "integer"}}, "'integer' is not a kind"),
        ({"kinds": {"town": "boolean"}}, "readers.town cannot be tested as a boolean"),
        ({"dates": {"*": "dmy"}}, "Choose from day-first, month-first"),
        ({"keys": {"reader": "id"}}, "No table is called 'reader'"),
        ({"keys": {"readers": "town"}}, "cannot be a key"),
        ({"links": {"fine": "books.genre"}}, "whose values repeat"),
        ({"links": {"fine": "books.title"}}, "no value in common"),
    ],
)
def test_a_correction_that_cannot_hold_is_refused(library, correction, message):
    with pytest.raises(InputError, match=message):
        inspect([library], Corrections(**correction))


def test_an_sqlite_file_is_described_as_it_is_stored(tmp_path):
    path = make_database(
        tmp_path / "odd.db",
        """CREATE TABLE team (code INT PRIMARY KEY, power TEXT, logo BLOB, mixed, name TEXT COLLATE NOCASE);
           INSERT INTO team VALUES (7, '9', x'00', 1, 'a'), (8, '100', NULL, 'one', 'A');
           CREATE TABLE player (side TEXT REFERENCES team);
           INSERT INTO player VALUES ('7'), ('7'), ('9');
           CREATE VIEW slow AS SELECT * FROM team;
           CREATE VIRTUAL TABLE search USING fts5(body);""",
    )
    team, player = inspect([path], Corrections())
    assert [(it.kind, it.distinct) for it in team.columns] == [
        ("identifier", 2),
        ("text", 2),
        *[("text", None)] * 3,
    ]
    assert links([player]) == {"player.side": "team.code"}
    with pytest.raises(InputError, match="cannot be tested as a number"):
        inspect([path], Corrections(kinds={"power": "number"}))


def test_names_are_spoken_but_stay_identifiable():
    names = ["DaysToSettle", "hours.per.week", "customerID", "FOOD NAME", "Is_male", "Why not?", "a_b", "A b"]
    assert spoken_names(names) == [
        "days to settle",
        "hours per week",
        "customer ID",
        "food name",
        '"is male"',
        '"Why not?"',
        '"a_b"',
        '"A b"',
    ]
