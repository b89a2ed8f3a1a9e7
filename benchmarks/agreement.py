"""How often the benchmarks' rules agree with the official evaluators' recorded verdicts."""

import csv
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sqlsight
from benchmarks.inputs import DATA, SPIDER
from sqlsight.evaluation.answers import AnswerJudge
from sqlsight.records import COMPONENTS

Pairs = dict[str, dict[str, list[tuple[Any, Any]]]]
"""Our verdict and the official one, by measure and then by run."""


def paired_verdicts(dataset: Path, files: list[Path], execution: str = "exec_match", **options: Any) -> Pairs:
    """Leaves out the executions that the official evaluator did not finish."""
    pairs: Pairs = defaultdict(lambda: defaultdict(list))
    results = sqlsight.evaluate(dataset, files, diagnose=False, **options)
    official = (row for file in files for row in _reference(file))
    for ours, theirs in zip(results, official, strict=True):
        measures = {"exact_match": ours["exact_match"], **ours["components"]} if "select" in theirs else {}
        if theirs[execution] and theirs.get("pred_timed_out") != "1":
            measures[execution] = ours["correct"]
        for name, verdict in measures.items():
            pairs[name][ours["run"]].append((verdict, theirs[name] == "1"))
        if "hardness" in theirs:
            pairs["hardness"][ours["run"]].append((ours["hardness"], theirs["hardness"]))
    return pairs


def paired_answers(reference: Path) -> Pairs:
    """DataBench's verdicts are recorded with the two texts that were compared."""
    pairs: Pairs = defaultdict(lambda: defaultdict(list))
    with reference.open(encoding="utf-8") as file:
        for row in map(json.loads, file):
            ours = AnswerJudge("databench", str(row["truth"]), row["type"]).judge(row["value"])
            pairs["answer"][f"{row['run']} {row['mode']}"].append((ours.correct, row["verdict"]))
    return pairs


def disagreements(pairs: Pairs) -> Counter[str]:
    return Counter(name for name, runs in pairs.items() for run in runs.values() for a, b in run if a != b)


def _reference(predictions: Path) -> Iterator[dict[str, str]]:
    with (predictions.parents[1] / "reference" / f"{predictions.stem}.csv").open() as file:
        yield from csv.DictReader(file)


def _report(title: str, pairs: Pairs, measures: list[str]) -> None:
    differing = disagreements(pairs)
    for name in measures:
        runs = pairs[name].values()
        total = sum(map(len, runs))
        gap = max(abs(sum((a is True) - (b is True) for a, b in run)) / len(run) for run in runs)
        print(
            f"{title:16}{name:26}{differing[name]:4} of {total:6,} differ"
            f"  {1 - differing[name] / total:8.3%} agree  largest gap in a total {100 * gap:.2f} points"
        )


def main() -> None:
    files = sorted((SPIDER / "predictions").iterdir())
    spider = {"rules": "spider", "databases": SPIDER / "database", "timeout": 5}
    everything = ["exec_match", "exact_match", *COMPONENTS, "hardness"]
    _report("Spider", paired_verdicts(SPIDER / "dev.json", files, **spider), everything)
    for option, column, stems in (
        ("keep_distinct", "exec_match_keep_distinct", [file.stem for file in files]),
        ("plug_values", "exec_match_plug_value", ["dev_9", "dev_14"]),
    ):
        chosen = [file for file in files if file.stem in stems]
        _report(
            "Spider",
            paired_verdicts(SPIDER / "dev.json", chosen, column, **spider, **{option: True}),
            [column],
        )
    sparc = [DATA / "sparc" / "predictions" / "star_lgesql.txt"]
    _report("SParC", paired_verdicts(DATA / "sparc" / "dev.json", sparc, **spider), everything)
    for part in ("dev", "mini_dev"):
        runs = sorted((DATA / "bird" / "predictions").glob(f"predict_{part}_*"))
        _report(
            f"BIRD {part}",
            paired_verdicts(DATA / "bird" / f"{part}.json", runs, rules="bird"),
            ["exec_match"],
        )
    _report("DataBench", paired_answers(DATA / "databench" / "reference" / "real_verdicts.jsonl"), ["answer"])


if __name__ == "__main__":
    main()
