import json

import pytest

import sqlsight
from sqlsight.cli.summary import print_summary
from sqlsight.errors import InputError

FIELDS = ("database", "answer", "type", "columns_used", "column_types", "domain")
QUESTIONS = [
    ("sales", 2.5, "number", ["units"], ["number[uint8]"], "Business"),
    ("sales", "Cork", "category", ["city<gx:category>", "units"], ["category", "number[uint8]"], "Business"),
    ("sales", ["Oslo", "Cork"], "list[category]", ["city"], ["category"], "Business"),
    ("absent", True, "boolean", ["day"], ["date[ns, UTC]"], "Health"),
]


def write(path, rows):
    path.write_text(json.dumps(rows))
    return path


@pytest.fixture
def dataset(tmp_path):
    (tmp_path / "sales.csv").write_text("city,units\nOslo,1\nCork,4\n")
    return write(tmp_path / "questions.json", [dict(zip(FIELDS, it, strict=True)) for it in QUESTIONS])


def test_answers_need_no_table_and_are_analysed(dataset, tmp_path, capsys):
    answers = [("2.50.", ["Units"]), ("Oslo", ["units", "city"]), ("Cork, Oslo", ["units"]), ("unsure", None)]
    run = write(tmp_path / "run.json", [{"prediction": it, "columns_used": used} for it, used in answers])
    results = sqlsight.evaluate(dataset, run)
    assert [(it["type"], it["correct"], it["status"]) for it in results] == [
        ("number", True, "ok"),
        ("category", False, "ok"),
        ("list[category]", True, "ok"),
        ("boolean", False, "format_error"),
    ]
    summary = results.summaries["run"].answers

    def shares(groups):
        return {label: (*it.accuracy, it.format_errors) for label, it in groups.items()}

    assert shares(summary.by_column_count) == {"single column": (2, 3, 1), "several columns": (0, 1, 0)}
    assert shares(summary.by_column_type) == {"number": (1, 2, 0), "category": (1, 2, 0), "date": (0, 1, 1)}
    assert shares(summary.by_domain) == {"Business": (2, 3, 0), "Health": (0, 1, 1)}
    assert list(shares(summary.by_claim).values()) == [(1, 2, 0), (1, 1, 0), (0, 1, 1)]
    print_summary(results)
    assert "wrong columns" in capsys.readouterr().out
    assert [it["correct"] for it in sqlsight.evaluate(dataset, run, rules="databench")] == [
        False,
        False,
        True,
        False,
    ]


def test_answers_in_memory_may_be_values(dataset):
    assert all(
        it["correct"] for it in sqlsight.evaluate(dataset, {"mine": [2.5, "Cork", ["Cork", "Oslo"], True]})
    )


def test_code_runs_on_its_table(dataset, tmp_path, capsys):
    code = ["df.units.mean()", "df['City']", "def answer(table):\n    return table.city.unique()", "True"]
    results = sqlsight.evaluate(dataset, write(tmp_path / "run.json", [{"code": it} for it in code]))
    assert [(it["correct"], it["status"], it["produced_answer"], it["error_kind"]) for it in results] == [
        (True, "ok", "2.5", None),
        (False, "format_error", None, "KeyError"),
        (True, "ok", '["Oslo", "Cork"]', None),
        (None, "no_database", None, None),
    ]
    summary = results.summaries["run"].answers
    assert (summary.overall.accuracy, summary.code_errors, summary.by_claim) == ((2, 3), {"KeyError": 1}, {})
    print_summary(results)
    assert "code run on pandas " in capsys.readouterr().out


def test_a_long_value_is_scored_whole_and_recorded_short(dataset, tmp_path):
    row = {"answer": list(range(5000)), "type": "list[number]", "database": "sales"}
    code = write(tmp_path / "run.json", [{"code": "list(range(5000))"}])
    [record] = sqlsight.evaluate(write(tmp_path / "long.json", [row]), code)
    assert (record["correct"], len(record["produced_answer"])) == (True, 10_000)


def test_rules_must_fit_the_dataset(dataset, tmp_path, shop):
    for options in ({"rules": "spider"}, {"rules": "bird"}, {"dialect": "mysql"}):
        with pytest.raises(InputError, match="gold is typed answers"):
            sqlsight.evaluate(dataset, {"mine": ["1"] * 4}, **options)
    sql = write(tmp_path / "sql.json", [{"gold": "SELECT 1", "prediction": "SELECT 1"}])
    with pytest.raises(InputError, match=r"databench rules do not fit .* gold is SQL"):
        sqlsight.evaluate(sql, databases=shop, rules="databench")
