"""Checklist generation and the five metrics beside the qatch package, and generation on large tables."""

import csv
import json
import subprocess
import sys
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import sqlsight
from benchmarks.inputs import DATA
from benchmarks.peer import qatch_package

ADULT = DATA / "tables" / "adult-census" / "adult.csv"
# In a process of its own, for its peak memory. Imports are left out of the time.
MEASURE = """
import resource, sys, time, pandas, sqlsight, sqlsight.checklist
start = time.perf_counter()
tests = len(sqlsight.generate(sys.argv[1]).questions)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print([time.perf_counter() - start, peak, tests])
"""


def seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        start = perf_counter()
        work()
        return perf_counter() - start

    return median(once() for _ in range(5))


def printed(*command: object) -> list:
    return json.loads(subprocess.run(list(map(str, command)), check=True, capture_output=True).stdout)


def near_miss(rows: int, columns: int) -> list[list[list[object]]]:
    """A result of integers, decimals and text; and a shuffled copy with a tenth of its rows wrong."""
    random = Random(0)
    makers = (
        lambda: random.randrange(100_000),
        lambda: round(random.uniform(0, 1000), 2),
        lambda: f"item {random.randrange(5000)}",
    )
    table = [[makers[at % 3]() for at in range(columns)] for _ in range(rows + rows // 10)]
    return [table[:rows], random.sample(table[-rows:], rows)]


def write_large_table(path: Path, rows: int) -> None:
    """The census rows, drawn at random, with a key, a date and an amount that hardly ever repeats."""
    random = Random(0)
    with ADULT.open(newline="") as file:
        header, *people = csv.reader(file)
    days = [f"{date(2015, 1, 1) + timedelta(days):%d/%m/%Y}" for days in range(3650)]
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["person_id", *header, "surveyed_on", "savings"])
        for row in range(rows):
            savings = f"{random.uniform(0, 100_000):.2f}"
            writer.writerow([f"P{row:07}", *random.choice(people), random.choice(days), savings])


def show(title: str, ours: float, theirs: float, target: int) -> None:
    print(f"{title:46}{ours:8.3f} s{theirs:8.2f} s{theirs / ours:7.1f}{target:8}")


def main() -> None:
    peer = qatch_package()
    print(f"{'In process':46}{'sqlsight':>10}{'qatch':>10}{'ratio':>7}{'target':>8}")
    theirs, size = printed(*peer, "generate", ADULT)
    for title, tests in (("the default", 200), ("as many as qatch", size)):
        ours = seconds(partial(sqlsight.generate, ADULT, size=tests))
        show(f"adult-census, {tests} tests ({title})", ours, theirs, 5)
    with TemporaryDirectory() as folder:
        file = Path(folder, "pair.json")
        for rows, columns, target in ((1_000, 20, 5), (10_000, 10, 50)):
            pair = near_miss(rows, columns)
            file.write_text(json.dumps(pair))
            theirs, _ = printed(*peer, "compare", file)
            ours = seconds(partial(sqlsight.compare_tables, *pair, ordered=True))
            show(f"five metrics, {rows:,} x {columns}", ours, theirs, target)
        print("\nA CSV file of 18 columns (targets: under 1,000 MB, and at most 12 times the time)")
        file, times = Path(folder, "people.csv"), []
        for rows in (100_000, 1_000_000):
            write_large_table(file, rows)
            taken, peak, tests = printed(sys.executable, "-c", MEASURE, file)
            times.append(taken)
            print(f"{rows:9,} rows{taken:8.1f} s{peak / 1e6:7.0f} MB{tests:5} tests{taken / times[0]:7.1f} x")


if __name__ == "__main__":
    main()
