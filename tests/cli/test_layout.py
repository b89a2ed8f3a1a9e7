from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from sqlsight.cli import layout

HEADER = ("", "count", "execution (95% interval)", "verified (95% interval)", "exact match (95% interval)")
ROWS = [("easy", "248", "91.5% (87.4-94.4)", "89.9% (85.5-93.1)", "90.7% (86.5-93.7)")]


def terminal(columns):
    return patch.object(layout, "_width", lambda: columns)


def test_only_a_terminal_folds_a_table(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert len(layout.text_table(HEADER, ROWS).splitlines()) == 3
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert layout.text_table(HEADER, ROWS).splitlines() == [
        "                     execution           verified        exact match",
        "      count     (95% interval)     (95% interval)     (95% interval)",
        "--------------------------------------------------------------------",
        "easy    248  91.5% (87.4-94.4)  89.9% (85.5-93.1)  90.7% (86.5-93.7)",
    ]


@given(st.integers(30, 120))
def test_a_table_fits_and_keeps_each_cell_beside_its_label(columns):
    with terminal(columns):
        lines = layout.text_table(HEADER, ROWS).splitlines()
    assert max(map(len, lines)) <= columns
    cells = [word for line in lines if line.startswith("easy") for word in line.split()[1:]]
    assert cells == " ".join(ROWS[0][1:]).split()


@given(st.integers(30, 120), st.integers(0, 29), st.text("ab -", max_size=200))
def test_text_fits_and_loses_no_letter(columns, lead, text):
    with terminal(columns):
        folded = layout.hanging("x" * lead, text)
    assert max(map(len, folded.split("\n"))) <= columns
    assert "".join(folded.split()) == "x" * lead + "".join(text.split())
