"""Ordinary code, in each shape that models write it, gives its answer."""

import json
import sys

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sqlsight.errors import InputError, SetupError
from sqlsight.execution.sandbox import CodeOutcome, Sandbox, sandbox_versions
from sqlsight.execution.sandbox.answer_text import answer_text
from sqlsight.execution.sandbox.outcome import read_outcome
from sqlsight.tables.frames import read_frame

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the sandbox needs Linux")


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "people.parquet"
    people = {
        "name": ["Ada", "Bo", "Émile"],
        "age": [36, 7, 50],
        "share": pd.array([0.1, 0.2, 0.7], "float32"),
        "team": pd.Categorical(["red", "blue", "red"]),
        "seen": pd.to_datetime(["2024-01-01 23:00", "2024-07-01 12:00", None], utc=True),
    }
    pd.DataFrame(people).to_parquet(path)
    return path


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox(60, read_frame) as sandbox:
        yield sandbox


@pytest.fixture
def run(sandbox, table):
    return lambda code: sandbox.run(table, code)


@pytest.mark.parametrize(
    "code",
    [
        "df.age.max()",
        "  df.age.max()  \r\n",
        "`df.age.max()`",
        "```df.age.max()```",
        "```python\ndf.age.max()\n```",
        "Here it is:\n```\nimport pandas as pd\ndf.age.max()\n```\nThat's all.",
        "```text\n1\n```\n```Python\ndf.age.max()",
        "Here it is: ```\ndf.age.max()\n```",
        "Try ```Python\ndf.age.max()\n```",
        "ages = df.age\nages.max()",
        "ages = df.age; oldest = ages.max()",
        "print('Oldest:', df.age.max())",
        "for age in sorted(df.age):\n    print(age)",
        "try:\n    result = df.age.max()\nexcept KeyError:\n    result = 0",
        "if len(df):\n    df.age.max()\nelse:\n    0",
        "lambda table: table.age.max()",
        "def clean(x): return -1\nanswer = 50",
        "def clean(x):\n    return -1\nages = df.age\nages.max()",
        "def f(t):\n    return t.age.max() * SCALE\nSCALE = 1",
        "return df.age.max()",
        "    ages = df.age\n    return ages.max()",
        "ages = df.age\n    return ages.max()\n```",
        "if len(df):\n        return df.age.max()\n    return 0",
        "def answer(df: pd.DataFrame) -> int:\n    return df.age.max()",
        "def answer(df):\n    print(df.age.max())",
        "def f(table, schema, n=1, *, asked):\n    return table.age.max() * n if schema is asked else 0",
        "def f(table, question):\nages = table.age\n\nreturn ages.max()\n",
        "def main(t):\n    return top(t.age)\ndef top(ages):\n    return ages.max()",
        "def answer(t):\n    return t.age.max()\ndef unused(t):\n    return 0",
        "def top(t, column):\n    return t[column].max()\ntop(df, 'age')",
        "def f(t):\n    return t.age.max()\nif __name__ == '__main__':\n    f(pd.read_csv('x.csv'))",
        "def top(t):\n    return t.age.max()\nmine = pd.DataFrame({'age': [1]})\nprint(top(mine))",
        "def top(t):\n    return t.age.max()\ndef main():\n    top(pd.read_csv('x.csv'))\nmain()",
        "df = pd.read_csv('x.csv')\ndef top(t):\n    return t.age.max()\nprint(top(df))",
        "def answer(df):\n    return df.age.max()\ndef test(t):\n    assert answer(t) == 1",
        "def answer(df):\n    return df.age.max() * B\nA = 1\nB = A\nprint('It is', answer(df), '!')",
        "def answer(df):\n    return df.age.max()\ndef answer(df):\n    '''Another que",
        "df['old'] = df.age\ndef answer(df):\n    return df.old.max()\nDone",
        "def same(x):\n    return x\nrows = map(same, df.age)\ndf = pd.DataFrame(rows)\ndf[0].max()",
        "def same(x):\n    return x\ndf = pd.DataFrame(\n    df.age.map(same))\ndf.age.max()",
        "<think>\ndef answer(df):\n    return 0\n</think>\ndef answer(df):\n    return df.age.max()",
        "def top(name):\n    return df[name].max()\npd.DataFrame([top('age')]).iloc[0, 0]",
        "result = df.age\ndef show():\n    print(result.max())\nshow()",
        "fence = '''\n```\n1\n```'''\ndf.age.max()",
    ],
)
def test_shapes(run, code):
    assert run(code) == CodeOutcome("ok", "50")


@pytest.mark.parametrize(
    ("code", "answer"),
    [
        ("(df.age > 40).any()", "True"),
        ("df.name[2]", "Émile"),
        ("df.name", '["Ada", "Bo", "Émile"]'),
        ("df[['age']]", "[36, 7, 50]"),
        ("df[['name', 'age']].head(1)", '[["Ada", 36]]'),
        ("df.share", "[0.1, 0.2, 0.7]"),
        ("df.team.unique()", '["red", "blue"]'),
        ("df.team.value_counts().to_dict()", '{"red": 2, "blue": 1}'),
        ("df.seen.tail(2)", '["2024-07-01 12:00:00+00:00", nan]'),
        ("df.seen.values[0]", "2024-01-01 23:00:00"),
        ("np.array(2.5)", "2.5"),
        ("np.arange(2000)", str(list(range(2000)))),
        ("None", "None"),
        ("answer = [3, 1]\nanswer.sort()", "[1, 3]"),
        ("result = df[df.age > 99]\nresult.age.max() if len(result) else None", "None"),
        ("'\\ud800'", "?"),
    ],
    ids=lambda text: text[:40],
)
def test_values_as_text(run, code, answer):
    assert run(code) == CodeOutcome("ok", answer)


@pytest.mark.parametrize(
    ("code", "answer"),
    [
        ("df.name.astype('string[pyarrow]').str.upper().str.contains('^[AB]').sum()", "2"),
        ("df.name.str.extract('(d.)')[0].str.normalize('NFKD').str.encode('cp1252').count()", "1"),
        ("df.groupby('team', observed=True).name.min()", '["Bo", "Ada"]'),
        ("df.loc[df.index.repeat(200_000)].groupby('age').name.max()", '["Bo", "Ada", "Émile"]'),
        ("import io\npd.read_parquet(io.BytesIO(df.to_parquet())).age.sum()", "93"),
        ("import io\npd.read_csv(io.BytesIO(df.to_csv().encode()), engine='pyarrow').age.sum()", "93"),
        ("df.name.str.get_dummies().shape", "[3, 3]"),
        ("df.name.repeat(200_000).str.lower().sort_values().value_counts().max()", "200000"),
        ("df.convert_dtypes(dtype_backend='pyarrow').groupby('name').age.sum().max()", "50"),
        ("df.merge(df, on='name').query('age_x > 10').eval('age_x + age_y')", "[72, 100]"),
        ("df.pivot_table('age', 'team', aggfunc='sum', observed=True).age", "[7, 86]"),
        ("df.seen.dt.tz_convert('Asia/Tokyo').dt.day_name()[0]", "Tuesday"),
        ("df.seen.dt.tz_convert('dateutil/Europe/Paris').dt.hour[1]", "14.0"),
        ("df.seen.convert_dtypes(dtype_backend='pyarrow').dt.tz_convert('Asia/Tokyo').dt.hour[0]", "8"),
        ("df.dropna().resample('YE', on='seen').age.sum()", "[43]"),
        ("pd.to_datetime('3 March 2021').month_name()", "March"),
        ("round(df.age.corr(df.share, method='spearman'), 2)", "0.5"),
        ("np.polyfit([0, 1], [1, 3], 1).round()", "[2.0, 1.0]"),
        ("(np.ones((400, 400)) @ np.ones((400, 400)))[0, 0]", "400.0"),
        ("np.fft.fft([1, 1]).real", "[2.0, 0.0]"),
        ("len(df.sample(2)) + np.random.default_rng().integers(1)", "2"),
        ("import io\npd.read_csv(io.StringIO(df.to_csv())).age.sum()", "93"),
        ("import io\npd.read_json(io.StringIO(df[['age']].to_json())).age.sum()", "93"),
        ("df.info()\n'Ada' in df.to_html() + repr(df)", "True"),
        ("import ast, calendar, decimal, hashlib, sqlite3, statistics\nstatistics.median(df.age)", "36"),
    ],
)
def test_ordinary_pandas_and_numpy(run, code, answer):
    assert run(code) == CodeOutcome("ok", answer)


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("df['height']", "KeyError"),
        ("df.age.max(", "SyntaxError"),
        ("", "NoCodeError"),
        ("I can't tell.", "SyntaxError"),
        ("def f(t):\nfor age in t.age:\ntotal = age\nreturn total", "IndentationError"),
        ("import pytest", "ModuleNotFoundError"),
        ("input()", "EOFError"),
        ("raise SystemExit", "SystemExit"),
        ("def f(t):\n    return f(t)", "RecursionError"),
        ("import os\nos._exit(0)", "Crash"),
        ("import ctypes\nctypes.string_at(0)", "Crash"),
    ],
)
def test_errors_are_named(run, code, kind):
    outcome = run(code)
    assert outcome[:3] == ("format_error", None, kind)
    assert outcome.error
    assert run("len(df)").answer == "3"


def test_runs_repeat(run, table):
    code = "import random\n[set('abcdefgh'), random.random(), np.random.rand()]"
    with Sandbox(60, read_frame) as other:
        assert other.run(table, code) == run(code) == run(code)
    assert run(code).status == "ok"


def test_tables_alternate_and_a_bad_one_is_the_users_fault(sandbox, table, tmp_path):
    (tmp_path / "cities.csv").write_text("city;people\nOslo;0,7\n")
    assert sandbox.run(tmp_path / "cities.csv", "df.people[0]").answer == "0.7"
    with pytest.raises(InputError, match=r"absent\.parquet does not exist"):
        sandbox.run(tmp_path / "absent.parquet", "1")
    assert sandbox.run(table, "len(df)").answer == "3"


def test_other_systems_refuse(table, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(SetupError, match="needs Linux"), Sandbox(1, read_frame) as sandbox:
        sandbox.run(table, "1")


def test_versions():
    assert sandbox_versions()["pandas"] == pd.__version__


@given(st.lists(st.text() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)))
def test_a_list_reads_back(items):
    assert json.loads(answer_text(items)) == items


FIELD = st.none() | st.text() | st.integers() | st.lists(st.none()) | st.sampled_from(["ok", "refused"])


@given(st.binary() | st.lists(FIELD, min_size=3, max_size=5).map(lambda it: json.dumps(it).encode()))
def test_any_reply_is_well_formed_or_dropped(reply):
    if outcome := read_outcome(reply):
        assert isinstance(outcome.answer if outcome.status == "ok" else outcome.error, str)
        assert outcome.status in ("ok", "refused")
