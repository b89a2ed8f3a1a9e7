"""Turns the sample's SQL scripts and question lists into the kind of files a user would bring."""

import json
import sqlite3
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlsight.sample.runs import RUNS

DATA = Path(__file__).with_name("data")
NOTE = (
    "A language model wrote these invented databases and questions for sqlsight."
    " Its own runs are illustrative edits of the gold SQL, not a real model's measured output."
)


@dataclass(frozen=True, slots=True)
class Sample:
    dataset: Path
    predictions: list[Path]
    note: str
    run_notes: dict[str, str]
    """By run name, which is the stem of its file."""


def write_sample(folder: Path) -> Sample:
    """Writes questions.jsonl, databases/ and predictions/ into the folder, replacing an earlier sample."""
    for name in ("databases", "predictions"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    entries: list[dict[str, Any]] = []
    for script in sorted(DATA.glob("*.sql")):
        _build_database(script, folder / "databases" / f"{script.stem}.sqlite")
        entries += _read_questions(script.with_suffix(".toml"))

    columns = ("database", "question", "gold", "topic")
    dataset = write_lines(
        folder / "questions.jsonl", (json.dumps({name: entry[name] for name in columns}) for entry in entries)
    )
    predictions = [
        write_lines(
            folder / "predictions" / f"{run.name}.txt",
            (run.predict(entry["question"], entry["gold"], entry.get(run.key, {})) for entry in entries),
        )
        for run in RUNS
    ]
    return Sample(dataset, predictions, NOTE, {run.name: run.note for run in RUNS})


def _build_database(script: Path, path: Path) -> None:
    # Copying from memory takes one commit, however many statements the script has.
    with closing(sqlite3.connect(":memory:")) as memory, closing(sqlite3.connect(path)) as file:
        memory.executescript(script.read_text(encoding="utf-8"))
        memory.backup(file)


def _read_questions(path: Path) -> Iterator[dict[str, Any]]:
    """An entry without a gold is a paraphrase of the one before it."""
    for topic, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
        gold = entries[0]["gold"]
        for entry in entries:
            gold = entry.get("gold", gold)
            yield {**entry, "database": path.stem, "topic": topic, "gold": gold}


def write_lines(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path
