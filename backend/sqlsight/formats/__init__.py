"""Reads datasets and predictions, and writes results."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlsight.errors import InputError
from sqlsight.progress import Progress, silent
from sqlsight.records import Database, Dataset, ForeignKey, Question, Run
from sqlsight.sql.lexer import join_split_operators


@dataclass(frozen=True, slots=True)
class ReadOptions:
    databases: Path | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    subset: bool = False


@dataclass(frozen=True, slots=True)
class Inputs:
    dataset: Dataset
    runs: list[Run]


@contextmanager
def open_inputs(
    dataset: str | Path, predictions: Sequence[str | Path], options: ReadOptions, progress: Progress = silent
) -> Iterator[Inputs]:
    path = Path(dataset)
    questions = tuple(
        Question(row["question"], (join_split_operators(row["query"]),), row["db_id"])
        for row in json.loads(path.read_bytes())
    )
    keys = {}
    for schema in json.loads((path.parent / "tables.json").read_bytes()):
        named = [(schema["table_names_original"][t], name) for t, name in schema["column_names_original"]]
        keys[schema["db_id"]] = tuple(ForeignKey(*named[a], *named[b]) for a, b in schema["foreign_keys"])
    folder = options.databases or path.parent / "database"
    databases = {
        name: Database(folder / name / f"{name}.sqlite", foreign_keys=keys.get(name))
        for name in dict.fromkeys(question.database for question in questions)
    }
    read = Dataset(questions, databases, "spider")
    yield Inputs(read, read_runs(predictions, read, options))


def read_runs(predictions: Sequence[str | Path], dataset: Dataset, options: ReadOptions) -> list[Run]:
    runs = []
    for path in map(Path, predictions):
        lines = path.read_text("utf-8").removesuffix("\n").split("\n")
        if len(lines) != len(dataset.questions):
            raise InputError(f"{path} has {len(lines)} predictions for {len(dataset.questions)} questions.")
        runs.append(Run(path.stem, dict(enumerate(lines)), one_per_line=True))
    return runs


def check_output(path: Path) -> None:
    if path.suffix != ".jsonl":
        raise InputError(f"{path}: the output must end in .jsonl.")


def write_records(records: Iterable[dict[str, Any]], path: Path) -> None:
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
