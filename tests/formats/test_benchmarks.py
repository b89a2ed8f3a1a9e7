import pytest


@pytest.mark.parametrize(
    ("dataset", "predictions", "benchmark", "questions", "runs"),
    [
        ("spider", "spider/predictions/*", "spider", 1034, 23),
        ("spider/dev_gold.sql", "spider/predictions/*", "spider", 1034, 23),
        ("spider/train_spider.json", "none", "spider", 7000, 0),
        ("bird", "bird/predictions/predict_dev*", "bird", 129, 4),
        ("bird/dev_gold.sql", "bird/predictions/predict_dev*", "bird", 129, 4),
        ("bird/mini_dev.json", "bird/predictions/predict_mini*", "bird", 52, 3),
    ],
)
def test_published_files_load_unedited(
    folder, benchmark_data, dataset, predictions, benchmark, questions, runs
):
    inputs = folder.read(benchmark_data / dataset, list(benchmark_data.glob(predictions)))
    assert (inputs.dataset.benchmark, len(inputs.dataset.questions)) == (benchmark, questions)
    assert [len(run.predictions) for run in inputs.runs] == [questions] * runs
    for sql in (sql for run in inputs.runs for sql in run.predictions.values()):
        assert "-- bird --" not in sql
        assert not sql.startswith("car_1 |")
        assert not sql.endswith("\tcar_1")


@pytest.mark.parametrize("name", ["dev.json", "dev_gold.txt"])
def test_sparc_and_its_misaligned_run(folder, benchmark_data, name):
    sparc, databases = benchmark_data / "sparc", benchmark_data / "spider/database"
    inputs = folder.read(sparc / name, [sparc / "predictions/star_lgesql.txt"], databases=databases)
    assert (len(inputs.runs[0].predictions), inputs.dataset.questions[-1].dialogue) == (1203, 421)
    assert inputs.dataset.databases["car_1"].foreign_keys
    message = folder.refusal(sparc / name, [sparc / "predictions/r2sql_1200_lines.txt"], databases=databases)
    assert "1,200 predictions in 421 dialogues, for 1,203 questions in 422 dialogues" in message
