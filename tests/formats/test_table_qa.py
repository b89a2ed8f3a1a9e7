import json

import pandas as pd
import pytest

import sqlsight
from sqlsight.formats import ReadOptions, open_inputs, recognise, write_dataset

OWN = """question,answer,type
Is it big?,True,boolean
Which?,"['a', 'b']",List[Category]
How many?,2,number
"""


def qa(name):
    return pd.DataFrame(
        {
            "question": [f"How many in {name}?", f"Which in {name}?", f"List {name}."],
            "answer": ["30", None, "[1, 2]"],
            "type": ["number", "category", None],
            "columns_used": ["['a']", "[a, Long Name]", None],
            "column_types": ["['number[uint8]']", "['date[ns, UTC]', 'category']", None],
            "sample_answer": ["20", "x", "[1]"],
            "dataset": name,
        }
    )


@pytest.fixture
def databench(folder):
    for name, domain in (("001_A", "ravel and Locations"), ("002_B", "Health")):
        home = folder.write(f"bench/data/{name}/info.yml", f"Title: A\ndomain: {domain}").parent
        qa(name).to_parquet(home / "qa.parquet")
        pd.DataFrame({"a": range(20)}).to_parquet(home / "sample.parquet")
    pd.DataFrame({"a": range(30)}).to_parquet(folder.path / "bench/data/001_A/all.parquet")
    return folder.path / "bench"


@pytest.fixture
def competition(folder):
    folder.write("task/test_qa.csv", "question,dataset\nBig?,066_A\nHow many?,066_A\n")
    for name, text in (
        ("answers", "True\n30\n"),
        ("answers_lite", "False\n20\n"),
        ("semantics", "boolean\nnumber\n"),
    ):
        folder.write(f"task/answers/{name}.txt", text)
    folder.write("task/066_A/all.parquet", b"")
    return folder.path / "task"


def golds(inputs):
    return [question.golds[0] for question in inputs.dataset.questions]


def test_table_folders_make_one_dataset(folder, databench):
    full, lite = folder.read(databench / "data"), folder.read(databench, lite=True)
    assert (golds(full), golds(lite)) == (["30", "None", "[1, 2]"] * 2, ["20", "x", "[1]"] * 2)
    assert [it.path.name for it in full.dataset.databases.values()] == ["all.parquet"]
    assert [it.path.name for it in lite.dataset.databases.values()] == ["sample.parquet"] * 2
    assert (full.dataset.benchmark, full.dataset.questions[2].type) == ("databench", "list[number]")
    assert full.dataset.questions[1].columns == {
        "columns_used": ["a", "Long Name"],
        "column_types": ["date[ns, UTC]", "category"],
        "domain": "Travel and Locations",
    }


def test_a_qa_file_finds_its_tables(folder, databench):
    saved = folder.write("bench/qa/dev.csv", qa("001_A").to_csv(index=False))
    paths = (saved, databench / "data/001_A", databench / "data/001_A/qa.parquet")
    first, *others = (folder.read(path).dataset for path in paths)
    assert list(first.databases) == ["001_A"]
    assert others == [first, first]


def test_the_competition(folder, competition):
    assert golds(folder.read(competition)) == ["True", "30"]
    assert golds(folder.read(competition / "test_qa.csv", lite=True)) == ["False", "20"]
    assert "3 predictions for 2 questions" in folder.refusal(competition, [folder.write("p.txt", "a\nb\nc")])
    folder.write("task/answers/answers.txt", "True\n")
    assert "answers.txt has 1 line for 2 questions" in folder.refusal(competition)
    (competition / "answers/semantics.txt").unlink()
    assert "has questions but no answers" in folder.refusal(competition)


def test_dropped_files_are_recognised(folder, databench, competition):
    mine = folder.write("task/mine.txt", "yes\n3\n")
    found = recognise(competition, ReadOptions())
    assert (found.dataset, found.predictions) == (competition / "test_qa.csv", [mine])
    found = recognise(databench, ReadOptions())
    assert (found.dataset, found.predictions) == (databench / "data", [])
    own = folder.write("own/q.csv", "question,answer,type,dataset\nHow many?,1,number,survey\n")
    table = folder.write("own/survey.csv", "question,code\nWhy?,7\n")
    code = folder.write("own/run.csv", "code\nlen(df)\n")
    assert recognise(own.parent, ReadOptions()).roles == {
        own: "dataset",
        table: "database",
        code: "predictions",
    }


def test_own_questions_need_a_table_only_for_code(folder):
    questions, code = folder.write("own/q.csv", OWN), folder.write("own/run.json", [{"code": "len(df)"}] * 3)
    folder.write("own/earlier.csv", "prediction\n1\n")
    assert folder.read(questions).dataset.databases == {}
    assert "none of the tables" in folder.refusal(questions, [code])
    table = folder.write("own/sales.csv", "a\n1\n")
    inputs = folder.read(questions, [code])
    assert (inputs.dataset.databases["sales"].path, inputs.runs[0].kind) == (table, "code")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.txt", 'True\n["a", "b"]\n2\n'),
        ("p.json", [True, ["a", "b"], 2]),
        ("p.json", {"2": 2, "0": True, "1": ["a", "b"]}),
        ("p.json", [{"answer": it} for it in (True, ["a", "b"], 2)]),
        ("p.csv", 'Code,Generated Answer\nx,True\ny,"[""a"", ""b""]"\nz,2\n'),
    ],
)
def test_answers_in_any_form(folder, name, content):
    [run] = folder.read(folder.write("q.csv", OWN), [folder.write(name, content)]).runs
    assert (run.kind, run.predictions) == ("answer", {0: "True", 1: '["a", "b"]', 2: "2"})


def test_code_beside_answers_and_claimed_columns(folder):
    folder.write("sales.csv", "a\n1\n")
    both = folder.write("p.csv", "prediction,Snippet,columns_used\n1,x,\"['a', 'b']\"\n2,y,\n3,z,c\n")
    [run] = folder.read(folder.write("q.csv", OWN), [both], columns={"code": "snippet"}).runs
    assert (run.kind, run.predictions[0], run.columns_used) == ("code", "x", {0: ("a", "b"), 2: ("c",)})


def test_the_golds_columns_are_no_claim(folder):
    path = folder.write("q.csv", "question,answer,type,columns_used,prediction\nHow many?,2,number,a,3\n")
    for predictions in ([], [path]):
        [run] = folder.read(path, predictions).runs
        assert (run.predictions, run.columns_used) == ({0: "3"}, {})


def test_columns_beside_gold_sql_stay_the_users_own(folder):
    path = folder.write("q.csv", "gold,database,answer,type,code\nSELECT 1,shop,1,number,x\n")
    [question] = folder.read(path).dataset.questions
    assert (question.type, question.columns) == (None, {"answer": 1, "type": "number", "code": "x"})


def test_refusals(folder):
    own = folder.write("q.csv", OWN)
    assert "line 4: 'int' is not a type" in folder.refusal(
        folder.write("r.csv", OWN.replace("number", "int"))
    )
    assert "--lite is for DataBench" in folder.refusal(own, lite=True)
    assert "--lite is for DataBench" in folder.refusal(folder.questions(), lite=True)
    assert "looks like a dataset" in folder.refusal(own, [folder.write("again.csv", OWN)])


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".xlsx", ".zip"])
def test_exports_import_again_unchanged(folder, databench, suffix):
    answers = [
        ("-3", ["a"]),
        ("", None),
        ("=1+1", []),
        ("007", ["a, b", "c"]),
        ("True", None),
        ("[1,\n2]", ["a"]),
    ]
    rows = "\n".join(json.dumps({"prediction": it, "columns_used": used}) for it, used in answers)
    run, export = folder.write("run.jsonl", rows), folder.path / f"export{suffix}"
    before = folder.read(databench, [run])
    if suffix == ".zip":
        write_dataset(before.dataset, before.runs, export)
    else:
        sqlsight.evaluate(databench, run, rules="databench").write(export)
    with open_inputs(export, [], ReadOptions(databench / "data")) as after:
        assert (after.dataset.questions, after.runs) == (before.dataset.questions, before.runs)
        assert after.dataset.benchmark == "databench"
        table = after.dataset.databases["001_A"].path
        assert table.read_bytes() == (databench / "data/001_A/all.parquet").read_bytes()


def test_exported_results_can_take_the_lite_tables(folder, databench):
    sqlsight.evaluate(databench, {"mine": ["20"] * 6}, lite=True).write(export := folder.path / "lite.jsonl")
    again = folder.read(export, databases=databench / "data", lite=True)
    assert again.dataset.databases == folder.read(databench, lite=True).dataset.databases


def test_every_real_run_loads_or_is_refused_with_its_counts(folder, benchmark_data):
    root = benchmark_data / "databench"
    datasets = {
        "test": root / "competition",
        "dev": root / "qa/qa_dev.csv",
        "train": root / "qa/qa_train.parquet",
    }
    for split, count in (("test", 522), ("dev", 320), ("train", 988)):
        files = sorted((root / "predictions" / split).rglob("*.*"))
        runs = folder.read(datasets[split], files, subset=True).runs
        assert [len(run.predictions) for run in runs] == [
            468 if it.suffix == ".json" else count for it in files
        ]
    dev, test = sorted((root / "predictions/misaligned").iterdir())
    assert "322 predictions for 320 questions" in folder.refusal(datasets["dev"], [dev])
    assert "454 predictions for 522 questions" in folder.refusal(datasets["test"], [test], lite=True)
    assert len(folder.read(root / "data").dataset.databases) == 15
