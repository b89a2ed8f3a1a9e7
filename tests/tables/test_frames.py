import pandas as pd
import pytest
import xlsxwriter

from sqlsight.errors import InputError
from sqlsight.tables.frames import read_frame

CLEAN = "city,price,sold,day\nKöln,1.5,true,2024-01-31\nNA,,false,2024-02-01\n"


def test_parquet_keeps_its_types(tmp_path):
    saved = pd.DataFrame(
        {
            "kind": pd.Categorical(["a", "b"]),
            "age": pd.array([1, None], "UInt8"),
            "day": pd.to_datetime(["2024-01-31", None], utc=True),
        }
    )
    saved.to_parquet(tmp_path / "t.parquet")
    pd.testing.assert_frame_equal(read_frame(tmp_path / "t.parquet"), saved)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "Sales\r\n\r\ncity;price;sold;day\r\nKöln;1,5;TRUE;31.01.2024\r\nNA;;FALSE;01.02.2024\r\n".encode(
            "cp1252"
        ),
    ],
)
def test_csv_as_people_save_it(tmp_path, saved):
    (tmp_path / "t.csv").write_bytes(saved)
    expected = {
        "city": ["Köln", "NA"],
        "price": [1.5, None],
        "sold": [True, False],
        "day": pd.to_datetime(["2024-01-31", "2024-02-01"]).as_unit("us"),
    }
    pd.testing.assert_frame_equal(read_frame(tmp_path / "t.csv"), pd.DataFrame(expected))


def test_long_identifiers_with_gaps_stay_exact(tmp_path):
    (tmp_path / "t.csv").write_text("name,order_id\na,9007199254740993\nb,\n")
    assert read_frame(tmp_path / "t.csv")["order_id"][0] == 9007199254740993


def workbook(path, *sheets):
    with xlsxwriter.Workbook(path) as book:
        for name in sheets:
            sheet = book.add_worksheet(name)
            for at, row in enumerate([("city", "people"), ("Oslo", 7), ("Rome", 28)]):
                sheet.write_row(at, 0, row)
    return path


def test_workbook(tmp_path):
    frame = read_frame(workbook(tmp_path / "t.xlsx", "north"))
    assert frame.to_dict("list") == {"city": ["Oslo", "Rome"], "people": [7, 28]}


def test_several_sheets_are_not_guessed_between(tmp_path):
    with pytest.raises(InputError, match=r"north.*south"):
        read_frame(workbook(tmp_path / "t.xlsx", "north", "south"))


@pytest.mark.parametrize("name", ["t.parquet", "t.xlsx", "t.csv"])
def test_missing_and_broken_files_are_named(tmp_path, name):
    with pytest.raises(InputError, match=f"{name} does not exist"):
        read_frame(tmp_path / name)
    (tmp_path / name).write_bytes(b"\0\1\2")
    with pytest.raises(InputError, match=name):
        read_frame(tmp_path / name)
