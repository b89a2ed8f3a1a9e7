"""Runs in qatch's environment: `generate CSV` or `compare PAIR_JSON`. Prints its timing as JSON."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import pandas as pd
from qatch.connectors.sqlite_connector import SqliteConnector
from qatch.evaluate_dataset import metrics_evaluators
from qatch.generate_dataset.orchestrator_generator import OrchestratorGenerator

METRICS = ("CellPrecision", "CellRecall", "TupleCardinality", "TupleConstraint", "TupleOrder")
REPEATS = 3


def generate(file: str) -> int:
    with TemporaryDirectory() as folder:
        connector = SqliteConnector(f"{folder}/db.sqlite", "db", tables={Path(file).stem: pd.read_csv(file)})
        return len(OrchestratorGenerator().generate_dataset(connector))


def compare(pair: list[list[list[object]]]) -> list[float]:
    return [float(getattr(metrics_evaluators, name)().run_metric(*pair)) for name in METRICS]


def main() -> None:
    task, file = sys.argv[1:]
    work, given = (generate, file) if task == "generate" else (compare, json.loads(Path(file).read_text()))
    times = []
    with redirect_stdout(sys.stderr):
        for _ in range(REPEATS):
            start = perf_counter()
            result = work(given)
            times.append(perf_counter() - start)
    print(json.dumps([median(times), result]))


if __name__ == "__main__":
    main()
