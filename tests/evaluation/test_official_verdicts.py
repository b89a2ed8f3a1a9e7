"""A part of `benchmarks.agreement`: the files without queries that run until the timeout."""

import json
import re

import pytest

import sqlsight
from benchmarks.agreement import disagreements, paired_answers, paired_verdicts
from sqlsight.records import COMPONENTS, HARDNESS_LEVELS


def test_spider(benchmark_data):
    spider = benchmark_data / "spider"
    files = [it for it in (spider / "predictions").iterdir() if not it.name.startswith("dev_")]
    pairs = paired_verdicts(spider / "dev.json", files, rules="spider")
    assert len(pairs["exec_match"]) == 8
    assert not disagreements(pairs)


def test_hardness_under_the_standard_rules(benchmark_data):
    spider = benchmark_data / "spider"
    pairs = paired_verdicts(spider / "dev.json", [spider / "predictions" / "codes_15b.txt"])
    assert len(pairs["hardness"]["codes_15b"]) == 1034
    assert disagreements(pairs)["hardness"] == 0


def test_the_summary_has_the_official_tables_figures(benchmark_data):
    spider = benchmark_data / "spider"
    results = sqlsight.evaluate(
        spider / "dev.json", spider / "predictions" / "c3_chatgpt.txt", rules="spider"
    )
    summary = results.summaries["c3_chatgpt"]
    columns = [*(summary.by_level[level] for level in HARDNESS_LEVELS), summary.overall]
    ours = [it.execution.share for it in columns] + [it.exact_match.share for it in columns]
    for measure in ("accuracy", "recall"):
        ours += [getattr(it.components[name], measure).share for name in COMPONENTS for it in columns]
    printed = re.findall(r"\d\.\d{3}", (spider / "reference" / "printed" / "c3_chatgpt.txt").read_text())
    assert [f"{figure:.3f}" for figure in ours] == printed[: len(ours)]


@pytest.mark.parametrize("part", ["dev", "mini_dev"])
def test_bird(benchmark_data, part):
    files = sorted((benchmark_data / "bird" / "predictions").glob(f"predict_{part}_*"))
    pairs = paired_verdicts(benchmark_data / "bird" / f"{part}.json", files, rules="bird")
    assert len(pairs["exec_match"]) >= 3
    assert not disagreements(pairs)


def test_databench(benchmark_data):
    pairs = paired_answers(benchmark_data / "databench" / "reference" / "real_verdicts.jsonl")
    assert sum(map(len, pairs["answer"].values())) == 10_728
    assert not disagreements(pairs)


@pytest.mark.parametrize(
    ("dataset", "files", "mode"),
    [
        ("competition", "test/*/predictions.txt", "full"),
        ("competition", "test/*/predictions_lite.txt", "lite"),
        ("qa/qa_dev.parquet", "dev/*/predictions.txt", "full"),
        ("qa/qa_train.csv", "train/*/*.csv", "full"),
    ],
)
def test_databench_from_its_files(benchmark_data, dataset, files, mode):
    root = benchmark_data / "databench"
    runs = {
        f"{it.parent.name}/{it.stem.removesuffix('-output')}" if it.suffix == ".csv" else it.parent.name: it
        for it in (root / "predictions").glob(files)
    }
    results = sqlsight.evaluate(root / dataset, runs, rules="databench", lite=mode == "lite")
    ours = {(it["run"], it["index"]): it["correct"] for it in results}
    with (root / "reference" / "real_verdicts.jsonl").open() as file:
        official = [it for it in map(json.loads, file) if it["run"] in runs and it["mode"] == mode]
    assert len(official) > 600
    assert [it for it in official if ours[it["run"], it["index"]] != it["verdict"]] == []
