"""`sqlsight evaluate` beside Spider's official evaluator, whole process against whole process."""

import json
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.inputs import SPIDER
from benchmarks.peer import official_evaluator
from sqlsight.formats import ReadOptions, open_inputs

ONE_FILE = SPIDER / "predictions" / "dail_sql_gpt4.txt"
# The older runs hold joins that never finish and Llama 2's writes; the peer has no guard against either.
NEWER_FILES = [
    it for it in sorted((SPIDER / "predictions").iterdir()) if not it.name.startswith(("dev_", "llama"))
]


def seconds(command: Sequence[object], repeats: int) -> float:
    def once() -> float:
        start = perf_counter()
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
        return perf_counter() - start

    return median(once() for _ in range(repeats))


def peer_seconds(folder: Path, files: Sequence[Path]) -> dict[Path, float]:
    """It takes one file a call, and gets a copy of the databases because it opens them for writing."""
    databases = shutil.copytree(SPIDER / "database", folder / "database", copy_function=shutil.copyfile)
    for directory in [databases, *databases.iterdir()]:
        directory.chmod(0o700)
    command = [*official_evaluator(), databases, SPIDER / "tables.json", folder / "pairs.json"]
    times = {}
    with open_inputs(SPIDER / "dev.json", files, ReadOptions()) as inputs:
        for file, run in zip(files, inputs.runs, strict=True):
            pairs = [
                {"gold": question.golds[0], "database": question.database, "prediction": prediction or "none"}
                for question, prediction in zip(
                    inputs.dataset.questions, run.predictions.values(), strict=True
                )
            ]
            (folder / "pairs.json").write_text(json.dumps(pairs))
            times[file] = seconds(command, repeats=3 if file == ONE_FILE else 1)
    return times


def main() -> None:
    sqlsight = Path(sys.executable).with_name("sqlsight")
    standard = [sqlsight, "evaluate", SPIDER / "dev.json"]
    spider = [*standard, "--rules", "spider"]
    in_python = (
        f"import sqlsight; sqlsight.evaluate({str(SPIDER / 'dev.json')!r}, {str(ONE_FILE)!r}, rules='spider')"
    )
    with TemporaryDirectory() as folder:
        peer = peer_seconds(Path(folder), NEWER_FILES)
        one, all_seven = peer[ONE_FILE], sum(peer.values())
        output = ["--output", Path(folder) / "results.jsonl"]
        print(f"{'':44}{'sqlsight':>9}{'official':>10}{'ratio':>7}")
        for title, command, theirs in (
            ("spider rules, one file", [*spider, ONE_FILE], one),
            (f"spider rules, {len(NEWER_FILES)} files in one call", [*spider, *NEWER_FILES], all_seven),
            ("spider rules, one file, full records", [*spider, ONE_FILE, *output], one),
            ("spider rules, one file, full records, Python", [sys.executable, "-c", in_python], one),
            ("standard rules, one file", [*standard, ONE_FILE], one),
            ("--help, beside the peer's one file", [sqlsight, "--help"], one),
        ):
            ours = seconds(command, repeats=5)
            print(f"{title:44}{ours:7.2f} s{theirs:8.2f} s{theirs / ours:7.1f}")


if __name__ == "__main__":
    main()
