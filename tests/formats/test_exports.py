import csv
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from sqlsight.errors import InputError
from sqlsight.formats import ReadOptions, check_output, open_inputs, write_dataset, write_records
from sqlsight.formats.exports import excel, spool
from sqlsight.records import Database, Dataset, ForeignKey, Question, Result, Run, Verdict
from sqlsight.result_records import result_record

FORMATS = [".jsonl", ".csv", ".xlsx"]
QUESTIONS = (
    Question("=1+1", ("-- all\nSELECT 1",), "shop", "007", "+e", 0, 0, {"change": -5, "topic": "@home"}),
    Question(
        "'=quoted", ("SELECT 1", "SELECT 2 ! = 3"), "shop", "8", None, 0, 1, {"change": 2.5, "topic": "NA"}
    ),
    Question("Zoë\u2028😀", ("SELECT 3",), "zoo", "x", None, 1, 0, {"change": 0, "topic": "a;b"}),
)
RUNS = [
    Run("first", {0: "\tSELECT\r\n1\x1b\0 ", 1: "shop | kept", 2: ""}),
    Run("-second", {0: "é" * 70_000, 1: "😀" * 20_000, 2: "<r>&</r>"}),
]


def records(questions, runs):
    for run in runs:
        for index, sql in run.predictions.items():
            result = Result(index, sql, None, {"spider": Verdict(False, "ok")}, None)
            yield result_record(run.name, questions[index], result, "spider")


def export(folder, suffix, runs=RUNS, questions=QUESTIONS):
    path = folder.path / f"results{suffix}"
    write_records(records(questions, runs), path)
    return path


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_column_that_only_the_last_row_has_is_kept_when_rows_wait_on_disk(folder, suffix, monkeypatch):
    monkeypatch.setattr(spool, "ROWS_IN_MEMORY", 2)
    questions = (*QUESTIONS[:2], replace(QUESTIONS[2], columns={"late": "yes"}))
    inputs = folder.read(export(folder, suffix, questions=questions))
    assert (inputs.dataset.questions[2].columns["late"], inputs.runs) == ("yes", RUNS)


@pytest.mark.parametrize("suffix", FORMATS)
def test_results_import_again_as_a_dataset_and_as_predictions(folder, suffix):
    path = export(folder, suffix)
    inputs = folder.read(path)
    assert (inputs.dataset.questions, inputs.dataset.benchmark, inputs.runs) == (QUESTIONS, "spider", RUNS)
    write_dataset(inputs.dataset, [], folder.path / "dataset.zip")
    assert folder.read(folder.path / "dataset.zip", [path]).runs == RUNS


@pytest.mark.parametrize("suffix", FORMATS)
def test_some_rows_of_the_results_import_again(folder, suffix):
    runs = [Run("first", {2: "C"}), Run("second", {1: "B", 2: "D"})]
    whole = folder.path / "dataset.zip"
    write_dataset(folder.read(export(folder, suffix)).dataset, [], whole)
    path = export(folder, suffix, runs)
    inputs = folder.read(path)
    assert inputs.dataset.questions == QUESTIONS[1:]
    assert inputs.runs == [Run("first", {1: "C"}), Run("second", {0: "B", 1: "D"})]
    assert folder.read(path, [path], subset=True).runs == inputs.runs
    assert folder.read(whole, [path], subset=True).runs == runs


AWKWARD = st.lists(
    st.sampled_from([*"'\"=+-@,; \t\r\n\0\x0b\x85\ufeff\uffff1.é", "_x000D_", "_x0041", "_"])
).map("".join)


@pytest.mark.parametrize("suffix", FORMATS)
@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(texts=st.lists(AWKWARD | st.text(), min_size=3, max_size=3))
@example(texts=["_x0041_x0042_", "_x0041\r", "'-5"])
def test_any_prediction_survives(folder, suffix, texts):
    runs = [Run("run", dict(enumerate(texts)))]
    assert folder.read(export(folder, suffix, runs)).runs[0].predictions == runs[0].predictions


def test_a_line_files_tabs_score_the_same_after_an_export(folder):
    runs = [Run("lines", {0: "SELECT\t1"}, one_per_line=True), Run("json", {0: "SELECT\n\t1"})]
    path = export(folder, ".jsonl", runs)
    assert folder.read(path).runs == folder.read(path, [path]).runs == runs


def test_csv_guards_formulas_but_not_numbers(folder):
    with export(folder, ".csv", RUNS[:1]).open(encoding="utf-8-sig", newline="") as file:
        row = next(csv.DictReader(file))
    assert (row["question"], row["gold"], row["columns.topic"]) == ("'=1+1", "'-- all\nSELECT 1", "'@home")
    assert row["columns.change"] == "-5"


def test_excel_has_text_cells_numbers_and_whole_texts(folder):
    header, *rows = openpyxl.load_workbook(export(folder, ".xlsx")).active.iter_rows()
    first, long = ({name.value: cell for name, cell in zip(header, rows[at], strict=True)} for at in (0, 3))
    assert (first["question"].data_type, first["question"].value) == ("s", "=1+1")
    assert (first["columns.change"].value, first["correct"].value) == (-5, False)
    pieces = [cell.value for name, cell in long.items() if name.split()[0] == "prediction"]
    assert list(map(len, pieces)) == [32_767, 32_767, 4_466]


def test_too_many_rows_leave_the_earlier_file(folder, monkeypatch):
    path = export(folder, ".xlsx")
    before = path.read_bytes(), set(folder.path.iterdir())
    monkeypatch.setattr(excel, "MAX_ROWS", 5)
    with pytest.raises(InputError, match="6 rows"):
        export(folder, ".xlsx")
    assert (path.read_bytes(), set(folder.path.iterdir())) == before


@pytest.mark.parametrize("suffix", FORMATS)
def test_no_records_still_make_a_file(folder, suffix):
    assert "is empty" in folder.refusal(export(folder, suffix, []))


@pytest.mark.parametrize(("name", "cause"), [("out.txt", "must be one of"), ("no/out.csv", "does not exist")])
def test_a_bad_output_is_refused_beforehand(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        check_output(tmp_path / name)


def test_a_dataset_export_is_read_back_unchanged(folder):
    suite = (folder.database("1.sqlite", "CREATE TABLE t (a, b); INSERT INTO t VALUES (1, 2)"),)
    databases = {
        "shop": Database(folder.path / "database/shop.sqlite", suite, (ForeignKey("t", "a", "t", "b"),)),
        "Shop: é": Database(folder.path / "database/zoo/zoo.sqlite"),
    }
    questions = (*QUESTIONS, Question(None, ("",), "Shop: é", 4, columns={"gold": [1, {"a": None}]}))
    runs = [replace(RUNS[0], one_per_line=True), Run("../odd name", {3: "X"}), Run("none", {})]
    path = folder.path / "export.zip"
    write_dataset(Dataset(questions, databases, "bird"), runs, path)
    with open_inputs(path, [], ReadOptions()) as inputs:
        assert (inputs.dataset.questions, inputs.dataset.benchmark, inputs.runs) == (questions, "bird", runs)
        assert list(inputs.dataset.databases) == list(databases)
        for written, read in zip(databases.values(), inputs.dataset.databases.values(), strict=True):
            assert read.foreign_keys == written.foreign_keys
            for ours, theirs in zip((written.path, *written.suite), (read.path, *read.suite), strict=True):
                assert ours.read_bytes() == theirs.read_bytes()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3}, "later sqlsight"),
        ({"databases": {"shop": {"files": ["../database/shop.sqlite"]}}}, "escapes"),
        ({"runs": [7]}, "not a dataset export"),
    ],
)
def test_a_changed_manifest_is_refused(folder, change, cause):
    folder.write("export/questions.jsonl", {"gold": "SELECT 1", "database": "shop"})
    folder.write(
        "export/sqlsight.json", {"format": 1, "benchmark": None, "databases": {}, "runs": []} | change
    )
    assert cause in folder.refusal(folder.path / "export")


def test_an_input_is_never_the_output(folder):
    path = folder.write("run.csv", "prediction\nA\n")
    with pytest.raises(InputError, match="one of the inputs"):
        check_output(path, [folder.questions(), f"mine={path}"])


def test_an_export_that_pandas_or_a_person_saved_again(folder):
    text = "Run,INDEX,Database,Gold,Prediction,Rules,Status,Columns.Team\nr,3.0,shop,A,B,standard,ok,x\n"
    inputs = folder.read(folder.write("results.csv", text))
    assert inputs.dataset.questions == (Question(None, ("A",), "shop", columns={"Team": "x"}),)
    assert inputs.runs == [Run("r", {0: "B"})]
