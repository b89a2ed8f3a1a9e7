import csv
import io
import json

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from sqlsight.records import Question

HEADER = ["id", "question", "gold", "database", "note"]
ROWS = [
    ["007", "Who is in São Paulo; and why?", 'SELECT a, b\nFROM t WHERE a = "é€"', "shop", "NULL"],
    ["8", '"NA" means what?', "SELECT 'Zoë'", "zoo", "NA"],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
EXPECTED = tuple(Question(text, (gold,), db, id, columns={"note": note}) for id, text, gold, db, note in ROWS)


def delimited(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


CLEAN = delimited([HEADER, *ROWS])
SAVED = {
    "clean.csv": CLEAN,
    "crlf.csv": CLEAN.replace("\n", "\r\n"),
    "doubled.csv": delimited([["Title"], HEADER, *ROWS]).replace("\n", "\r\r\n"),
    "semicolons.csv": "sep=;\n" + delimited([HEADER, *ROWS], delimiter=";"),
    "tabs.tsv": delimited([HEADER, *ROWS], delimiter="\t"),
    "tabs.txt": delimited([HEADER, *ROWS], delimiter="\t"),
    "titled.csv": delimited([["SQL"], [], HEADER, [], ROWS[0], [""] * 5, HEADER, ROWS[1], []]),
    "names.CSV": delimited([["Question_ID", " NLQ ", "GOLD SQL", "Db_Id", "note"], *ROWS]),
    "list.json": json.dumps(RECORDS, ensure_ascii=False),
    "wrapped.json": json.dumps({"version": 1, "data": RECORDS}),
    "columns.json": json.dumps({name: [row[name] for row in RECORDS] for name in HEADER}),
    "lines.json": "\n\n".join(map(json.dumps, RECORDS)),
    "lines.jsonl": "\r\n".join(json.dumps(row, ensure_ascii=False) for row in RECORDS),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", SAVED)
def test_how_a_table_was_saved_changes_nothing(folder, name, encoding):
    assert folder.read(folder.write(name, SAVED[name], encoding)).dataset.questions == EXPECTED


def workbook(folder, *sheets):
    book = openpyxl.Workbook()
    book.active.append(["Notes about this workbook"])
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return book, folder.path / "book.xlsx"


def test_excel_under_a_title_on_a_later_sheet(folder):
    book, path = workbook(folder, [["Our questions"], [], HEADER, ROWS[0], [], ROWS[1]])
    book.save(path)
    assert folder.read(path).dataset.questions == EXPECTED


def test_excel_numbers_and_merged_cells(folder):
    rows = [["id", "gold", "database"], [1.0, "SELECT 1", "zoo"], [2, "SELECT 2"], [3, "SELECT 3", "shop"]]
    book, path = workbook(folder, rows)
    book.worksheets[1].merge_cells("C2:C3")
    book.save(path)
    questions = folder.read(path).dataset.questions
    assert [(each.id, each.database) for each in questions] == [(1, "zoo"), (2, "zoo"), (3, "shop")]


def test_two_fitting_sheets_are_not_chosen_between(folder):
    book, path = workbook(folder, [HEADER, ROWS[0]], [HEADER, ROWS[1]])
    book.save(path)
    assert "fit equally well" in folder.refusal(path)


def test_parquet(folder):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(RECORDS), folder.path / "q.parquet")
    assert folder.read(folder.path / "q.parquet").dataset.questions == EXPECTED


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
@pytest.mark.parametrize("word", ["café", "É", "£", "€5", "°C", "Größe", "½", "ação", "\u2019s"])
def test_one_accent_in_a_short_file(folder, word, encoding):
    path = folder.write("gold.sql", f"SELECT '{word}'\tshop\n", encoding)
    assert folder.read(path).dataset.questions[0].golds == (f"SELECT '{word}'",)


@pytest.mark.parametrize(
    ("encoding", "cities"),
    [
        ("cp1251", ["Москва", "Казань", "Омск"]),
        ("shift_jis", ["歌手は何人いますか", "東京"]),
        ("gb18030", ["有多少歌手", "北京"]),
        ("cp1250", ["Michał", "Łódź", "Gdańsk"]),
        ("cp1250", ["Dvořák", "Plzeň", "České Budějovice"]),
        ("cp1250", ["Győr", "Pécs", "Hódmezővásárhely"]),
        ("cp1257", ["Klaipėda", "Šiauliai", "Panevėžys"]),
        ("cp1254", ["İstanbul", "Muğla", "Eskişehir", "Kahramanmaraş"]),
    ],
)
def test_another_code_page_is_not_read_as_western(folder, encoding, cities):
    lines = "".join(f"{city};SELECT 1;shop\n" for city in cities)
    path = folder.write("q.csv", f"question;gold;database\n{lines}", encoding)
    assert "Save it as UTF-8" in folder.refusal(path)


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-32", "utf-32-le", "utf-32-be"])
def test_wide_encodings(folder, encoding):
    assert folder.read(folder.write("q.csv", CLEAN, encoding)).dataset.questions == EXPECTED


@pytest.mark.parametrize(
    "texts",
    [
        ["Tromsø", "A Coruña", "Sète", "São Paulo"],
        ["£4", "£5", "Zürich, m³"],
        ["José", "Málaga", "León", "Zoë"],
        ["città", "Cefalù", "Caffè", "Forlì"] * 15,
        ["Où est le «\xa0café\xa0»\xa0?"],
        ["Quem é o IRMÃ\xa0?", "A IRMÃ\xa0de João", "¿Qué año?", "Débit en m³h", "Sales£m"],
    ],
)
def test_western_letters_and_signs_are_kept(folder, texts):
    lines = "".join(f"{text};SELECT 1;shop\n" for text in texts)
    path = folder.write("q.csv", f"question;gold;database\n{lines}", "cp1252")
    assert [question.text for question in folder.read(path).dataset.questions] == texts


def test_lines_end_only_at_line_ends(folder):
    gold = "SELECT 'a\u2028b\x0cc\x85d\re'"
    questions = folder.read(folder.write("gold.sql", f"{gold}\tshop\r\n")).dataset.questions
    assert [question.golds for question in questions] == [(gold,)]


def test_numbers_in_csv_keep_their_spelling(folder):
    text = "gold,database,change,version\nSELECT 1,shop,-5,1.10\nSELECT 2,shop,2.5,1.2\n"
    first, second = folder.read(folder.write("q.csv", text)).dataset.questions
    assert first.columns == {"change": -5, "version": "1.10"}
    assert second.columns == {"change": 2.5, "version": "1.2"}


@pytest.mark.parametrize("name", ["q.csv", "q.tsv"])
def test_one_column_is_never_split(folder, name):
    bare = [
        "SELECT 'Oslo,  Norway'",
        'SELECT a, "b c", d',
        'SELECT a, "b c" FROM t',
        "SELECT a, id, query, b;\t 1",
    ]
    path = folder.write(name, "\n".join(["gold", *bare, '"SELECT ""a"",\n b"']))
    questions = folder.read(path, databases=folder.path / "database/shop.sqlite").dataset.questions
    assert [each.golds[0] for each in questions] == [*bare, 'SELECT "a",\n b']


def test_unquoted_tabs_keep_their_quotation_marks(folder):
    path = folder.write("q.tsv", 'question\tgold\tdatabase\n"Up" is what?\tSELECT "a"\tshop\n')
    assert folder.read(path).dataset.questions[0].text == '"Up" is what?'


BROKEN = {
    "empty.csv": ("", "is empty"),
    "spaces.txt": ("\ufeff \n\n", "is empty"),
    "header.csv": ("question,gold\n", "is empty"),
    "list.json": ("[]", "is empty"),
    "binary.txt": (bytes(range(256)) * 4, "not a text file"),
    "mixed.txt": (
        b"SELECT 1\n" + "SELECT 'Zürich'\n".encode() * 30 + "SELECT 'café'\n".encode("cp1252"),
        "line 2: the encoding is mixed",
    ),
    "polish.csv": ("question,gold\nMichał,Łódź\nPaweł,Gdańsk\n".encode("cp1250"), "code page cp1250"),
    "inside.csv": (
        "question,gold\nAnna,Opole\nMałgorzata,Wrocław\n".encode("cp1250"),
        "code page cp1250",
    ),
    "cut.csv": ("gold\nSELECT 'é', é".encode()[:-1], "cut off or damaged"),
    "cut.txt": ("SELECT 'é'\n".encode("utf-16")[:-1], "cut off or damaged"),
    "column.csv": ('gold\n"SELECT 1\nSELECT 2\n', "line 2: a quoted cell is not closed"),
    "commas.csv": ("question,gold\nWho?,SELECT a, b FROM t\n", "line 2: 3 cells under a header of 2"),
    "unclosed.csv": ('question,gold\nWho?,"SELECT 1\nWhy?,SELECT 2\n', "line 2: a quoted cell is not closed"),
    "twice.csv": ("question,gold,Gold\nWho?,SELECT 1,SELECT 2\n", "two columns are called 'gold'"),
    "cut.jsonl": ('{"gold": "SELECT 1"}\n{"gold": "SEL', "line 2, column 10: not valid JSON"),
    "deep.json": ("[" * 100_000, "nested too deeply"),
    "nested.json": ('[{"gold": "SELECT 1", "x": ' + "[" * 40 + "]" * 40 + "}]", "entry 1: a value is nested"),
    "digits.json": ("[" + "1" * 5000 + "]", "thousands of digits"),
    "surrogate.json": ('[{"question": "\\ud83d", "gold": "SELECT 1"}]', "entry 1: the text holds half"),
    "nul.json": ('[{"gold": "SELECT 1", "a\\u0000": 1}]', "entry 1: the text holds a NUL"),
    "numbers.json": ("[{}, {}, 2]", "entry 3: expected an object"),
    "text.xlsx": ("question,gold", "cannot be opened as a workbook"),
    "text.parquet": ("question,gold", "cannot be read as Parquet"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_is_named_with_its_fault(folder, name):
    content, cause = BROKEN[name]
    message = folder.refusal(folder.write(name, content))
    assert name in message
    assert cause in message


def test_a_missing_file(folder):
    assert "nothing.json does not exist" in folder.refusal(folder.path / "nothing.json")
