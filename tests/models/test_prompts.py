import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sqlsight
from sqlsight.errors import InputError
from sqlsight.models.prompts import PROMPTS
from sqlsight.records import Dataset
from tests.models.conftest import lines_of

BY_NAME = {prompt.name: prompt for prompt in PROMPTS}


@pytest.fixture
def sent(output):
    def prompts(dataset, prompt=None):
        output.unlink(missing_ok=True)
        texts = []
        sqlsight.predict(dataset, lambda text: texts.append(text), output, prompt=prompt)
        return texts

    return prompts


def test_the_sql_prompt_has_the_schema_evidence_and_earlier_turns_but_no_gold(sent, pets):
    turns = ("List the pets.", "SELECT name FROM pets"), ("Only old ones.", "SELECT 424242")
    first, second = sent(pets(*turns, dialogue=0, evidence="old means over 8"))
    assert '"home town" TEXT, -- e.g. "Bath, UK"' in first
    assert "FOREIGN KEY (owner) REFERENCES owners (id)" in first
    assert "- List the pets.\nUseful to know: old means over 8\nQuestion: Only old ones." in second
    assert "Only old ones." not in first
    assert "SELECT" not in second
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(first[first.index("CREATE") : first.rindex(");") + 2])
        assert connection.execute("SELECT count(*) FROM sqlite_master").fetchone() == (2,)


def test_the_rows_prompt_linearises_the_tables_that_the_question_is_about(sent, pets):
    dataset = pets(("One", "SELECT * FROM Pets"), ("Both", "SELECT * FROM pets JOIN owners ON id = owner"))
    one, both = sent(dataset, "rows")
    assert '[["Tom", "[H] name"], [null, "[H] home town"], [9, "[H] age"], [1, "[H] owner"]]' in one
    assert ("Ines" in one, "Ines" in both, one.count("Rows: [[")) == (False, True, 3)


def test_in_context_prompts_show_the_table_and_the_type(sent, fruit):
    plain, explained = sent(fruit)[0], sent(fruit, "answer-explained")[2]
    assert "name,stock,price\nFig,4,0.1\nPlum,7,2.5\nKiwi,1,\n" in plain
    assert ("one number" in plain, "explanation" in plain) == (True, False)
    assert ("true or false" in explained, "explanation" in explained) == (True, True)


def test_code_prompts_show_no_rows(sent, fruit):
    plain, typed = sent(fruit, "code")[1], sent(fruit, "code-dtypes")[1]
    assert "['name', 'stock', 'price']" in plain
    assert ("float32" in plain, "float32" in typed, "Kiwi" in typed) == (False, True, False)
    compile(typed, "prompt", "exec")


def test_cells_that_hold_lists_or_dates_are_shown(sent, fruit):
    frame = pd.DataFrame({"tags": [["a", "b"], None], "day": pd.to_datetime(["2020-01-02", None])})
    frame.to_parquet(fruit.databases["fruit"].path)
    assert "tags,day\n\"['a', 'b']\",2020-01-02 00:00:00\n,\n" in sent(fruit)[0]


def test_a_large_table_gets_code_by_default_and_is_never_cut(sent, fruit, output):
    pd.DataFrame({"n": range(100_001)}).to_parquet(fruit.databases["fruit"].path)
    outcome = sqlsight.predict(fruit, lambda prompt: "1", output, prompt="answer")
    assert outcome.run is None
    assert "3 questions did not fit" in outcome.problems[0]
    assert "--lite" in outcome.problems[0]
    assert "def answer" in sent(fruit)[0]


def test_claimed_columns_reach_the_results(fruit, output):
    reply = {"answer": 3, "columns_used": ["name"]}
    outcome = sqlsight.predict(fruit, lambda prompt: reply, output, limit=1)
    assert (outcome.run.kind, outcome.run.columns_used) == ("answer", {0: ("name",)})
    assert [it["correct"] for it in sqlsight.evaluate(fruit, output, subset=True)] == [True]


@pytest.mark.parametrize(
    "reply",
    [
        "len(df)",
        "```python\nreturn -1\n```\nFixed:\n```python\nreturn len(df)\n```",
        "```text\n-1\n```\n```python\nlen(df)\n```",
        "```python\ndef size(t, extra):\n    return len(t) + extra\nsize(df, 0)\n```",
        "    n = len(df)\n    return n\n\nprint(answer(pd.read_csv('x.csv')))",
        "n = len(df)\n    return n\n```\nThat counts them.",
        "The function should\nreturn the count:\n```python\ndef answer(df):\n    return len(df)\n```",
        "Here it is:\ndef answer(df):\n    return len(df)\n\nIt counts the rows.",
        "```python\ndef answer(df):\n    return len(df)\n\nprint(answer(pd.DataFrame()))\n```",
        "Try:\n```python\ndef answer(df):\n    return len(df)\n```\nThen:\n```python\nprint(answer(x))\n```",
    ],
)
def test_code_in_any_shape_runs(fruit, output, reply):
    sqlsight.predict(fruit, lambda prompt: reply, output, prompt="code", limit=1)
    assert lines_of(output)[0]["reply"] == reply
    imported = output.with_name("imported.jsonl")
    imported.write_text(json.dumps({"index": 0, "code": reply}))
    assert [it["correct"] for it in sqlsight.evaluate(fruit, [output, imported], subset=True)] == [True, True]


WITH_HELPER = "def half(n):\n    return n / 2\nMOST = 3\ndef answer(df):\n    return half(MOST)"


@pytest.mark.parametrize(
    ("prompt", "reply", "reading"),
    [
        ("sql", "The query is:\nSELECT 'a: select'; It is short.", ("SELECT 'a: select'", None)),
        ("sql", "<think>```sql\nSELECT 0\n```</think>`SELECT 1`", ("SELECT 1", None)),
        ("sql", "<think>SELECT 0; or perhaps", ("", None)),
        ("sql", "SELECT 1;\n<reasoning>because</reasoning>", ("SELECT 1", None)),
        ("sql", "<think>a</think><sql>SELECT 1</sql>\n<reasoning>b</reasoning>", ("SELECT 1", None)),
        ("sql", "SELECT 1\n<reasoning>SELECT 0 would", ("SELECT 1", None)),
        ("sql", "SELECT 0; no</think>SELECT 1", ("SELECT 1", None)),
        ("sql", "SELECT 0;\nNo. I think in <think> tags.</think>SELECT 1", ("SELECT 1", None)),
        ("sql", "SELECT 1; DROP TABLE pets", ("SELECT 1; DROP TABLE pets", None)),
        ("sql", "<thinking>SELECT 0; no</thinking>\n<answer>SELECT 1</answer>", ("SELECT 1", None)),
        ("sql", "[THINK]SELECT 0[/THINK]SELECT '<sql>1</sql>'", ("SELECT '<sql>1</sql>'", None)),
        ("sql", "One table will do.\n\n**SQL:**\nSELECT 1\n\nThis gives a one.", ("SELECT 1", None)),
        ("sql", "Select the rows like so:\nSELECT 1", ("SELECT 1", None)),
        ("sql", "The query is `SELECT 1`.", ("SELECT 1", None)),
        ("sql", '```json\n{"why": "Select a one here", "query": "SELECT 1;"}\n```', ("SELECT 1", None)),
        ("sql", "SELECT a FROM t\n\nWher a > 1", ("SELECT a FROM t\n\nWher a > 1", None)),
        ("sql", "SELECT a FROM t AS\nIt WHERE a", ("SELECT a FROM t AS\nIt WHERE a", None)),
        ("sql", "SELECT `select a` FROM t", ("SELECT `select a` FROM t", None)),
        ("code", f"Here: ```python\n{WITH_HELPER}\n```", (WITH_HELPER, None)),
        ("rows", 'Those of age [30] are\n[["a"]]', ('[["a"]]', None)),
        ("rows", "Rows: [('a', None)]", ('[["a", null]]', None)),
        ("rows", 'It is [[["a", "[H] name"], [1, "[H] n"]]] (see [1]).', ('[["a", 1]]', None)),
        ("rows", '[["a"], ["b', ('[["a"], ["b', None)),
        ("answer", '```json\n{"answer": ["é", 1], "columns_used": "x"}\n```', ('["é", 1]', ["x"])),
        ("answer", "Sure! {'Answer': True}", ("True", None)),
        ("answer", '{"answer": 12, "columns_used": ["a"], "explanation": "Beca', ("12", ["a"])),
        ("answer", '{"answer": 12', ('{"answer": 12', None)),
        ("answer", '{"answer": 12,500}', ('{"answer": 12,500}', None)),
        ("answer", " Paris\n", ("Paris", None)),
        ("sql", "With this schema: SELECT 1", ("SELECT 1", None)),
    ],
)
def test_replies_are_read(prompt, reply, reading):
    assert BY_NAME[prompt].read(reply) == reading


PIECES = [
    "```",
    "\n",
    "    ",
    "def f(df):",
    "return ",
    '{"answer": ',
    "[",
    "]",
    "}",
    "b'x'",
    "{1}",
    "SELECT",
    ";",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join), st.sampled_from(PROMPTS))
def test_any_reply_can_be_read_and_stored(reply, prompt):
    assert isinstance(json.loads(json.dumps(prompt.read(reply)))[0], str)


def test_a_template_keeps_data_and_other_braces_as_text(sent, pets, tmp_path):
    template = tmp_path / "mine.txt"
    template.write_bytes(b'\xef\xbb\xbf{"sql": {"a": 1}} {{schema}} {database}\r\n{question}\r\n')
    [text] = sent(pets((r"Is {schema} \1 {0.__class__}?", "SELECT 1")), f"sql={template}")
    assert text == '{"sql": {"a": 1}} {schema} pets\n' + r"Is {schema} \1 {0.__class__}?"


@pytest.mark.parametrize(
    ("text", "message"),
    [("{question}\n{shema}", "line 2: {shema} is not a field"), ("{{question}}", "has no {question}")],
)
def test_a_faulty_template_is_refused(sent, numbers, tmp_path, text, message):
    (tmp_path / "mine.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        sent(numbers(1), tmp_path / "mine.txt")


def test_what_cannot_be_asked_is_refused(sent, numbers, fruit):
    with pytest.raises(InputError, match="Use one of: sql, rows"):
        sent(numbers(1), "code")
    with pytest.raises(InputError, match="neither a prompt nor a template"):
        sent(fruit, "pandas")
    with pytest.raises(InputError, match="--databases"):
        sent(Dataset(fruit.questions, {}))
    with pytest.raises(InputError, match="no text to ask"):
        sent(replace(fruit, questions=(replace(fruit.questions[0], text=None),)))
