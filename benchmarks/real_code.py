"""DataBench's real model-written code, with the answers that its authors recorded."""

import csv
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.inputs import DATA

DATABENCH = DATA / "databench"


class Snippet(NamedTuple):
    source: str
    code: str
    table: Path | None
    """None where the question is not one of DataBench's."""
    recorded: str | None


def real_snippets() -> Iterator[Snippet]:
    test = DATABENCH / "predictions" / "test"
    folders = [DATABENCH / "competition" / row[1] for row in _rows(DATABENCH / "competition" / "test_qa.csv")]
    for index, entry in json.loads((test / "huixinyang" / "generated_code.json").read_bytes()).items():
        for file, key in (("all.parquet", "eval"), ("sample.parquet", "eval_lite")):
            yield Snippet("huixinyang", entry["code"], folders[int(index)] / file, entry[key])
    for _, name, code in _rows(test / "mehransangrasi" / "generated_code.csv"):
        yield Snippet("mehransangrasi", code, _table(DATABENCH / "competition" / name), None)
    names = {row[0].strip(): row[-1] for row in _rows(DATABENCH / "qa" / "qa_train.csv")}
    for path in sorted((DATABENCH / "predictions" / "train" / "alphapro").glob("*.csv")):
        for question, _, code, _, recorded, *_ in _rows(path):
            name = names.get(question.strip())
            table = _table(DATABENCH / "data" / name) if name else None
            yield Snippet(path.stem, code, table, recorded if table and table.stem == "all" else None)


def _table(folder: Path) -> Path:
    """The lite table where the full one is absent."""
    return folder / ("all.parquet" if (folder / "all.parquet").exists() else "sample.parquet")


def _rows(path: Path) -> list[list[str]]:
    csv.field_size_limit(2**31 - 1)
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        return [row for row in csv.reader(file) if row][1:]
