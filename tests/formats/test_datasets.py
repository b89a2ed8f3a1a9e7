import subprocess
import sys

import pytest

from sqlsight.records import ForeignKey, Question

SPIDER = {"db_id": "shop", "question": "Which?", "query": "SELECT a FROM t WHERE a ! = '> ='"}
JOINED = "SELECT a FROM t WHERE a != '> ='"


@pytest.mark.parametrize("extra", [{}, {"sql": {"from": []}, "query_toks": ["a"], "question_toks": ["b"]}])
def test_spider(folder, extra):
    dataset = folder.read(folder.write("dev.json", [SPIDER | extra])).dataset
    assert dataset.benchmark == "spider"
    assert dataset.questions == (Question("Which?", (JOINED,), "shop"),)


def test_bird(folder):
    row = {
        "question_id": 7,
        "db_id": "zoo",
        "question": "Q",
        "evidence": "E",
        "SQL": "S",
        "difficulty": "simple",
    }
    dataset = folder.read(folder.write("dev.json", [row, row])).dataset
    assert dataset.benchmark == "bird"
    assert dataset.questions == (Question("Q", ("S",), "zoo", 7, "E", columns={"difficulty": "simple"}),) * 2


def test_dialogues_in_json_and_in_gold_lines(folder):
    turn = {"utterance": "And?", "query": SPIDER["query"], "sql": {}}
    dialogues = [
        {"database_id": "shop", "interaction": [turn, turn], "final": turn},
        {"database_id": "zoo", "interaction": [turn]},
    ]
    lines = "{0}\tshop\n{0}\tshop\n\n{0}\tzoo\n\n".format(SPIDER["query"])
    for path in folder.write("dev.json", dialogues), folder.write("gold.txt", lines):
        dataset = folder.read(path).dataset
        assert dataset.benchmark == "spider"
        assert [(each.dialogue, each.turn, each.database, *each.golds) for each in dataset.questions] == [
            (0, 0, "shop", JOINED),
            (0, 1, "shop", JOINED),
            (1, 0, "zoo", JOINED),
        ]


@pytest.mark.parametrize(
    "text",
    [
        'SELECT "a"\tshop\n\nSELECT 2\tzoo\n\n',
        'Gold queries\n\nSELECT "a"\tshop\nSELECT 2\tzoo',
        '"SELECT ""a"""\tshop\nSELECT 2\tzoo\n',
    ],
)
def test_gold_lines_with_spacing_a_title_or_excel_quotes(folder, text):
    questions = folder.read(folder.write("gold.sql", text)).dataset.questions
    assert questions == (Question(None, ('SELECT "a"',), "shop"), Question(None, ("SELECT 2",), "zoo"))


def test_gold_lines_are_birds_when_the_databases_are(folder):
    folder.database("bird/dev_databases/cards/cards.sqlite")
    assert folder.read(folder.write("bird/dev.sql", "SELECT 1\tcards\n")).dataset.benchmark == "bird"


def test_own_golds_stay_as_written(folder):
    dataset = folder.read(folder.write("q.json", [{"gold": "SELECT 1 ! = 2", "database": "shop"}])).dataset
    assert (dataset.benchmark, dataset.questions[0].golds) == (None, ("SELECT 1 ! = 2",))


@pytest.mark.parametrize(
    "gold", [["SELECT 1", "SELECT 2"], '["SELECT 1", "SELECT 2"]', "['SELECT 1', 'SELECT 2']"]
)
def test_alternative_golds(folder, gold):
    dataset = folder.read(folder.write("q.json", [{"gold": gold, "database": "shop"}])).dataset
    assert dataset.questions[0].golds == ("SELECT 1", "SELECT 2")


def test_a_prediction_column_is_a_run_and_a_blank_gold_is_kept(folder):
    path = folder.write("mine.csv", "question,gold,db_id,predicted_sql\nA,SELECT 1,shop,\nB,,shop,shop | X\n")
    for predictions in [], [path]:
        inputs = folder.read(path, predictions)
        assert [question.golds for question in inputs.dataset.questions] == [("SELECT 1",), ("",)]
        assert [(run.name, run.predictions) for run in inputs.runs] == [("mine", {0: "", 1: "X"})]


def test_columns_can_be_named(folder):
    path = folder.write("q.csv", "query,sql,database\nHow many?,SELECT 1,shop\n")
    run = folder.write("run.csv", "sql\nSELECT 2\n")
    assert "--column gold=NAME" in folder.refusal(path)
    inputs = folder.read(path, [run], columns={"question": "Query", "prediction": "sql"})
    assert inputs.dataset.questions == (Question("How many?", ("SELECT 1",), "shop"),)
    assert [each.predictions for each in inputs.runs] == [{0: "SELECT 2"}]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [({"id": "key"}, "no file has a column called 'key'"), ({"ids": "id"}, "not a role")],
)
def test_a_mistyped_column_option(folder, columns, cause):
    assert cause in folder.refusal(folder.questions(), columns=columns)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,gold\n1,SELECT 1\n1,SELECT 2\n", "line 3: duplicate id '1', also at line 2"),
        ("question,answer\nHow many?,3\n", "no 'type' column"),
        ("question,reference\nHow many?,SELECT 1\n", "--column gold=NAME"),
        ("question,gold\nHow many?,\n", "the gold column 'gold' is empty"),
        ("gold,database\nSELECT 1,../shop\n", "line 2: the database '../shop' is a path"),
        ("gold,database\nA,shop\nB,\nC,zoo\n", "question 2: no database is named"),
    ],
)
def test_refused_tables(folder, text, cause):
    assert cause in folder.refusal(folder.write("q.csv", text))


def test_foreign_keys_come_from_tables_json_beside_the_databases(folder):
    columns = [[-1, "*"], [0, "a"], [1, "b"]]
    schema = {"db_id": "shop", "table_names_original": ["t", "u"], "column_names_original": columns}
    path = folder.write("sparc/gold.sql", "A\tshop\nB\tzoo\n")
    folder.write("tables.json", [schema | {"foreign_keys": [[2, 1]]}])
    databases = folder.read(path, databases=folder.path / "database").dataset.databases
    assert databases["shop"].foreign_keys == (ForeignKey("u", "b", "t", "a"),)
    assert databases["zoo"].foreign_keys is None
    folder.write("tables.json", [schema | {"foreign_keys": [[9, 1]]}])
    assert "tables.json: the entry for 'shop'" in folder.refusal(path, databases=folder.path / "database")


def test_spider_with_line_files_loads_nothing_heavy(folder):
    script = """import sys
from sqlsight.formats import ReadOptions, open_inputs
with open_inputs(sys.argv[1], sys.argv[2:], ReadOptions()):
    print(*{"numpy", "pandas", "pyarrow", "python_calamine", "sqlglot", "xlsxwriter"} & set(sys.modules))"""
    files = [folder.write("dev.json", [SPIDER]), folder.write("run.txt", "SELECT 1")]
    assert subprocess.check_output([sys.executable, "-c", script, *files]).strip() == b""


def test_excluded_questions_are_read_however_the_mark_is_typed(folder):
    marks = ["TRUE", " yes", "1", "", "No", "0"]
    path = folder.write("q.csv", "gold,database,Excluded\n" + "".join(f"SELECT 1,zoo,{it}\n" for it in marks))
    questions = folder.read(path).dataset.questions
    assert [(it.excluded, it.columns) for it in questions] == [(True, {})] * 3 + [(False, {})] * 3

    path = folder.write("q.csv", "gold,database,excluded\nSELECT 1,zoo,later\n")
    assert "line 2: 'excluded' is 'later', not true or false" in folder.refusal(path)


def test_accepted_answers_follow_a_typed_gold(folder):
    header = "question,answer,type,accepted answers\n"
    path = folder.write("q.csv", header + "Where?,Rome,category,\"['Roma', 'Rom']\"\nHow many?,3,number,\n")
    assert [it.golds for it in folder.read(path).dataset.questions] == [("Rome", "Roma", "Rom"), ("3",)]

    path = folder.write("q.csv", header + "Where?,Rome,category,Roma\n")
    assert "line 2: 'accepted_answers' is 'Roma', not a list" in folder.refusal(path)


def test_no_break_spaces_in_a_pasted_gold_are_spaces_outside_its_quotes(folder):
    path = folder.write("q.json", [{"gold": "SELECT\xa0a,\u202f'10\xa0kg'\nFROM\xa0t", "database": "zoo"}])
    assert folder.read(path).dataset.questions[0].golds == ("SELECT a, '10\xa0kg'\nFROM t",)


def test_a_database_is_found_however_its_accents_are_encoded(folder):
    joined, apart = "caf\xe9", "cafe\u0301"
    file = folder.database(f"database/{apart}.sqlite")
    path = folder.write("q.json", [{"gold": "SELECT 1", "database": joined}])
    inputs = folder.read(path, [folder.write("run.json", [{"prediction": "SELECT 1", "database": apart}])])
    assert inputs.dataset.databases[joined].path == file


@pytest.mark.parametrize("name", ["", "\tshop"])
def test_comments_and_a_title_in_gold_lines_are_no_questions(folder, name):
    golds = ["SELECT 1;", "WITH x AS (SELECT 2) SELECT max(1) -- two"]
    path = folder.write("gold.sql", f"gold\n-- select one\n{golds[0]}{name}\n/* two */\n{golds[1]}{name}\n")
    questions = folder.read(path, databases=folder.path / "database/shop.sqlite").dataset.questions
    assert [each.golds[0] for each in questions] == golds


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("-- q1\nSELECT a\nFROM t;\n", 3),
        ("SELECT a\nFROM t\tshop\n", 2),
        ("SELECT a FROM t WHERE\na = 1\n", 1),
        ("SELECT a FROM t\nORDER BY a\n", 2),
        ("/* The\ngolds */\nSELECT 1\n", 1),
        ("SELECT 1 UNION\nSELECT 2\n", 1),
        ("WITH x AS (SELECT 1)\nSELECT * FROM x\n", 1),
    ],
)
def test_a_gold_of_several_lines_is_not_several_questions(folder, text, line):
    message = folder.refusal(folder.write("gold.sql", text))
    assert f"line {line}: " in message
    assert "Put each query on one line" in message


@pytest.mark.parametrize(
    ("golds", "type"),
    [
        (["-- count\nSELECT 1", "/* all */ (SELECT 2)"], None),
        ([["SELECT 1", "SELECT 2"], "WITH x(a) AS (SELECT 1) SELECT a FROM x"], None),
        (["With honors"], "category"),
        (["Select Committee", "Senate"], "category"),
    ],
)
def test_golds_beside_a_type_are_sql_only_if_they_read_as_it(folder, golds, type):
    rows = [{"gold": gold, "type": "category", "database": "shop"} for gold in golds]
    assert folder.read(folder.write("q.json", rows)).dataset.questions[0].type == type


@pytest.mark.parametrize("first", ["SELCT 1", "VALUES (1)"])
def test_a_broken_gold_line_is_still_a_question(folder, first):
    golds = [first, "SELECT 2", "SELCT 3", "null"]
    path = folder.write("gold.sql", "\n".join(golds))
    questions = folder.read(path, databases=folder.path / "database/shop.sqlite").dataset.questions
    assert [each.golds[0] for each in questions] == golds
