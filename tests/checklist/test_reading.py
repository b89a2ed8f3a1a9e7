from datetime import UTC, date, datetime
from decimal import Decimal
from math import inf

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sqlsight import InputError, checklist

CLEAN = "item,zip,price\nnut,01234,1234.5\nbolt,20450,7.25\ncafé,00501,3.0\n"
CELLS = {"item": ["nut", "bolt", "café"], "zip": ["01234", "20450", "00501"], "price": [1234.5, 7.25, 3.0]}


def column(load, *cells, name="x", **corrections):
    lines = [f"{name};row", *(f"{cell};r{at}" for at, cell in enumerate(cells))]
    table, stored = load("\n".join(lines), **corrections)
    return table.columns[0], stored[name]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",\r\n") + ",,,\r\n",
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.replace("1234.5", '"$1,234.50"'),
        CLEAN.replace("bolt", "\n  \nitem,zip,price\nbolt"),
        "\ufeffsep=|\n" + CLEAN.replace(",", "|"),
        "Stock, by item\n\nExported by:,stores\n" + CLEAN,
        CLEAN.replace("nut", ",-,(USD)\nnut"),
        CLEAN + "Total,,1244.75\n\nSource: the ledger\n",
        CLEAN + "Gesamt,,1244.75\n",
        CLEAN + "All,,1244.75\n",
        CLEAN + "Total,n/a,1244.75\nAverage,,414.9\nSource: the ledger\n",
        CLEAN.replace("nut", "----,---,-----\nnut") + "(3 rows affected)\n",
        CLEAN.replace("bolt", "nut Total,,1234.5\nbolt") + "Grand Total,,1244.75\n",
        f"```csv\n{CLEAN}```\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(load, text):
    assert load(text)[1] == CELLS


def test_a_total_needs_no_label_if_two_columns_add_up(load):
    assert load("a,n,m\nx,1,4\ny,2,5\nz,3,6\n,6,15\n")[1]["n"] == [1, 2, 3]


@pytest.mark.parametrize("last", ["Total sales,60,7", ",60,"])
def test_a_large_sum_is_a_total_whatever_stands_beside_it(load, last):
    assert load(f"a,n,margin\nx,10,5\ny,20,7\nz,30,9\n{last}\n")[1]["n"] == [10, 20, 30]


def test_a_dated_title_as_wide_as_the_table_is_not_its_header(load):
    assert load("Report,2024-01-01\nitem,price\nnut,3\nbolt,4\n")[1] == {
        "item": ["nut", "bolt"],
        "price": [3, 4],
    }
    assert load("item,2024-01-01\nnut,3\nbolt,4\n")[1] == {"item": ["nut", "bolt"], "2024-01-01": [3, 4]}


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_encodings(load, encoding):
    assert load(CLEAN, encoding=encoding)[1] == CELLS


def test_rows_keep_their_place_across_batches(load):
    text = "n,twice\n" + "".join(f"{n},{2 * n}\n" for n in range(50_015)) + "Total,1\n"
    assert load(text)[1] == {"n": list(range(50_015)), "twice": list(range(0, 100_030, 2))}


def test_unnamed_and_repeated_columns_get_names(load):
    assert list(load(",a,A,,b\n1,x,y,z,w\n2,x,y,z,w\n")[1]) == ["index", "a", "A_2", "column_4", "b"]


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("a,,n\nx,k,1\ny,l,3\n", {"a": ["x", "y"], "column_2": ["k", "l"], "n": [1, 3]}),
        ("a,,b\nx,k,p\ny,l,p\n", {"a": ["x", "y"], "column_2": ["k", "l"], "b": ["p", "p"]}),
        ("a\tb\nx\t1\tk\ny\t3\tl\n", {"index": ["x", "y"], "a": [1, 3], "b": ["k", "l"]}),
        ("a\tb\nx\tk\tp\ny\tl\tp\n", {"index": ["x", "y"], "a": ["k", "l"], "b": ["p", "p"]}),
        ("a;b, EUR\nx;1,5\ny;2,5\n", {"a": ["x", "y"], "b, EUR": [1.5, 2.5]}),
        ("price\n1,5\n2,5\n", {"price": [1.5, 2.5]}),
        ('a,b,c\nx,"k\nl",1\ny,,\n', {"a": ["x", "y"], "b": ["k\nl", None], "c": [1, None]}),
        ("a,n\nUp,1\nJaws,2\nTotal Recall,4\n", {"a": ["Up", "Jaws", "Total Recall"], "n": [1, 2, 4]}),
        ("a,n\nx,1\ny,1\nz,1\n,3\n", {"a": ["x", "y", "z", None], "n": [1, 1, 1, 3]}),
        ("a,n\nx,1\ny,2\nAll,3\n", {"a": ["x", "y", "All"], "n": [1, 2, 3]}),
        (
            "a,n,m\nUp,1,9\nJaws,2,8\nBig,1,7\nTotal Recall,4,5\n",
            {"a": ["Up", "Jaws", "Big", "Total Recall"], "n": [1, 2, 1, 4], "m": [9, 8, 7, 5]},
        ),
        ("a,b|c\nx,1|2\ny,3|4\n", {"a": ["x", "y"], "b|c": ["1|2", "3|4"]}),
        ("Report,Q1,\na,b,c\nx,k,c\ny,l,p\n", {"a": ["x", "y"], "b": ["k", "l"], "c": ["c", "p"]}),
        ("n,a,b\n1,NA,NA\nNA,red,ZA\n", {"n": [1, None], "a": [None, "red"], "b": ["NA", "ZA"]}),
        (
            "code,phone,version\n12E4,555 123,1.10\n",
            {"code": ["12E4"], "phone": ["555 123"], "version": ["1.10"]},
        ),
    ],
)
def test_no_row_or_value_is_lost(load, text, stored):
    assert load(text)[1] == stored


def test_infinite_numbers_give_sound_tests(tmp_path, assert_sound):
    (tmp_path / "t.csv").write_text("team,ratio\na,1.5\nb,inf\na,-inf\nb,1.5\nc,2\n")
    assert_sound(checklist.generate([tmp_path / "t.csv"], checklist.ChecklistOptions(size=40)))


def test_one_column_may_hold_commas(load):
    assert load("town\nCork\nParis, Texas\nOslo\n")[1] == {"town": ["Cork", "Paris, Texas", "Oslo"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("a,2024-01-01,2024-02-01\nx,2024-01-05,2024-02-03\n", "looks like data"),
        ("a,b\n", "no table has any rows"),
        ("nut,1.5\nbolt,2.5\n", "line 1: this looks like data"),
        ("nut,2024-01-31\nbolt,2024-02-01\n", "line 1: this looks like data"),
        ('a,b\nx,1\n"y,2\n', "line 3: a quoted cell is not closed"),
        ("a,b\nx,1\ny,2\nz,3\nw,v,4\n", "line 5: 3 cells under a header of 2"),
    ],
)
def test_bad_files_are_named(load, text, message):
    with pytest.raises(InputError, match=message):
        load(text)


@pytest.mark.parametrize(
    ("cells", "stored"),
    [
        (["1.234,5", "12"], [1234.5, 12]),
        (["1,234,567", "1,22,090"], [1234567, 122090]),
        (["1\xa0234", "1'000"], [1234, 1000]),
        (["(5.50)", "\u22122", "1e3", "4.5-"], [-5.5, -2, 1000, -4.5]),
        (["12,5 %", "3 %"], [12.5, 3]),
        (["12.0", "n/a", "#DIV/0!"], [12, None, None]),
        (["9007199254740993", "1"], [9007199254740993, 1]),
        (["9007199254740993.0", "1.0"], [9007199254740993, 1]),
        (["1.5", "inf", "-Infinity"], [1.5, inf, -inf]),
        (["INF", "NA"], ["INF", "NA"]),
        (["$ (5.00)", "$-", "$1.50"], [-5, 0, 1.5]),
        (["EUR 5", "EUR 6"], [5, 6]),
        (["FEB 2024", "FEB 2023"], ["FEB 2024", "FEB 2023"]),
        (["192.168.100.200", "192.168.100.201"], ["192.168.100.200", "192.168.100.201"]),
        (["10²", "5²"], ["10²", "5²"]),
        (["a", "NULL", "\\N", "#N/A", "None"], ["a", None, None, None, "None"]),
        (["05JAN2024", "0000-00-00", "2024年1月6日"], ["2024-01-05", None, "2024-01-06"]),
        (["13. 1. 2024", "5. 1. 2024"], ["2024-01-13", "2024-01-05"]),
        (
            ["05-JAN-24 01.02.03.000 PM", "Jan  5 2024  1:02AM"],
            ["2024-01-05 13:02:03", "2024-01-05 01:02:00"],
        ),
        (["007", "12"], ["007", "12"]),
        (["+4412345678", "+4498765432"], ["+4412345678", "+4498765432"]),
        (["5 kg", "5 lb"], ["5 kg", "5 lb"]),
        (["NA", "ZA"], ["NA", "ZA"]),
        (["1.2.10", "1.3.11"], ["1.2.10", "1.3.11"]),
        (["TRUE", "false"], [1, 0]),
        (["13/01/2024", "01/02/2024"], ["2024-01-13", "2024-02-01"]),
        (["1/13/24", "1/2/99"], ["2024-01-13", "1999-01-02"]),
        (["5 March 2024", "Mar 6th, 2024", "7-Mar-24"], ["2024-03-05", "2024-03-06", "2024-03-07"]),
        (["2024-03-05T00:00:00Z", "2024-03-06"], ["2024-03-05", "2024-03-06"]),
        (["3/25/2024 12:05 AM", "2024-03-25T10:00+02:00"], ["2024-03-25 00:05:00", "2024-03-25 08:00:00"]),
    ],
)
def test_spellings(load, cells, stored):
    described, found = column(load, *cells)
    assert (found, described.doubt) == (stored, None)


@pytest.mark.parametrize(
    ("cells", "option", "choice", "stored"),
    [
        (["01/02/2024", "03/04/2024"], "dates", "day-first", ["2024-02-01", "2024-04-03"]),
        (["01/02/2024", "03/04/2024"], "dates", "month-first", ["2024-01-02", "2024-03-04"]),
        (["24-01-15", "24-03-28"], "dates", "year-first", ["2024-01-15", "2024-03-28"]),
        (["24-01-15", "24-03-28"], "dates", "day-first", ["2015-01-24", "2028-03-24"]),
        (["11-01-03", "11-02-12"], "dates", "year-first", ["2011-01-03", "2011-02-12"]),
        (["1.234", "15"], "decimals", "point", [1.234, 15]),
        (["1.234", "15"], "decimals", "comma", [1234, 15]),
    ],
)
def test_an_ambiguous_column_stays_as_written_until_the_user_chooses(load, cells, option, choice, stored):
    described, found = column(load, *cells)
    assert found == cells
    assert cells[0] in described.doubt
    assert choice in described.doubt
    for name in ("*", "x", "TABLE.x"):
        described, found = column(load, *cells, **{option: {name: choice}})
        assert (found, described.doubt) == (stored, None)


def test_a_year_before_slashes_must_be_asked_for_or_the_only_reading(load):
    assert column(load, "31/03/15", "30/06/24")[1] == ["2015-03-31", "2024-06-30"]
    assert column(load, "99/12/31", "98/05/03")[1] == ["1999-12-31", "1998-05-03"]
    assert column(load, "15/01/24", "28/03/24", dates={"*": "year-first"})[1] == ["2015-01-24", "2028-03-24"]
    assert column(load, "22/01/01", "23/02/01")[0].choices == ("year-first",)
    mistyped = column(load, "15-01-24", "28-03-24", "02-03-24", "32-03-24")[0]
    assert "'32-03-24' is not a date" in mistyped.doubt


def test_other_columns_of_the_file_settle_an_ambiguous_one(load):
    _, stored = load("a;b;c;d\n1.234;2,5;01/02/2024;25/12/2024\n")
    assert (stored["a"], stored["c"]) == ([1234], ["2024-02-01"])


def test_a_stray_word_among_numbers_is_pointed_out(load):
    cells = ["1", "2", "about 3", "4"]
    described, found = column(load, *cells)
    assert found == cells
    assert "line 4" in described.doubt
    with pytest.raises(InputError, match="line 4, column 'x': 'about 3' is not a number"):
        column(load, *cells, kinds={"x": "number"})


def test_a_count_of_days_is_a_date_only_when_the_user_says_so(load):
    assert "count of days" in column(load, "45306", "45325", name="due date")[0].doubt
    assert column(load, "45306", "45325", kinds={"x": "date"})[1] == ["2024-01-15", "2024-02-03"]


def test_a_corrected_kind_changes_how_cells_are_stored(load):
    assert column(load, "007", "8", kinds={"x": "number"})[1] == [7, 8]
    assert column(load, "1.10", "1.1", kinds={"x": "text"})[1] == ["1.10", "1.1"]
    assert column(load, "NULL", "a", kinds={"x": "text"})[1] == ["NULL", "a"]
    assert column(load, "20240131", "20240201", kinds={"x": "date"})[1] == ["2024-01-31", "2024-02-01"]


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.tuples(st.integers(-(10**10), 10**10), st.dates(date(1000, 1, 1))), min_size=1, max_size=8),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from(["%d/%m/%Y", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y", "%Y/%m/%d"]),
)
def test_numbers_and_dates_survive_their_spellings(load, rows, marks, spelling):
    lines = [
        f"{f'{cents / 100:,.2f}'.translate(str.maketrans(',.', marks))};{day:{spelling}}"
        for cents, day in rows
    ]
    _, stored = load("\n".join(["amount;day", *lines]), dates={"*": "day-first"})
    assert stored == {"amount": [cents / 100 for cents, _ in rows], "day": [str(day) for _, day in rows]}


def test_every_visible_sheet_is_a_table(load, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Stock list"
    for row in (["Stock"], [], ["zip", "weight", "seen", "ok"], ["007", 1.234, date(2024, 2, 1), True]):
        book.active.append(row)
    book.create_sheet("Blank")
    book.create_sheet("Other").append(["a", "b"])
    book.create_sheet("About", 0).append(["Exported on Monday"])
    book.save(tmp_path / "book.xlsx")
    table, stored = load(None, "book.xlsx")
    assert table.name == "Stock_list"
    assert stored == {"zip": ["007"], "weight": [1.234], "seen": ["2024-02-01"], "ok": [1]}


def test_parquet_types(load, tmp_path):
    cells = {
        "tags": [["a", "b"], None],
        "small": pa.array([0.1, float("nan")], pa.float32()),
        "exact": [Decimal("1.234"), Decimal("2.500")],
        "at": [datetime(2024, 1, 2, 3, 4, tzinfo=UTC), None],
        "huge": pa.array([2**64 - 1, 1], pa.uint64()),
        "kind": pa.array(["x", "y"]).dictionary_encode(),
        "nothing": [None, None],
    }
    pq.write_table(pa.table(cells), tmp_path / "t.parquet")
    table, stored = load(None, "t.parquet")
    assert table.columns[0].kind == "list"
    assert stored == {
        "tags": ['["a", "b"]', None],
        "small": [0.1, None],
        "exact": [1.234, 2.5],
        "at": ["2024-01-02 03:04:00", None],
        "huge": [str(2**64 - 1), "1"],
        "kind": ["x", "y"],
        "nothing": [None, None],
    }
