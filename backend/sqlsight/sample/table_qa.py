"""The table-QA sample. Each gold answer is worked out from its table, so that none can be mistyped."""

import csv
import json
import re
import shutil
import sqlite3
import tomllib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlsight.sample.files import DATA, Sample, write_lines

NOTE = (
    "A language model wrote these invented tables and questions for sqlsight."
    " Its own runs are illustrative edits of the gold answers, not a real model's measured output."
)
RUN_NOTES = {
    "table-reader": "Illustrative, not a real model's output: the gold answers, edited to miscount and to"
    " answer in words as a model that reads the table does, with the columns that it claims to have used.",
    "calculator": "Illustrative, not a real model's output: the gold answers, edited to look like what"
    " a model's code prints, with some reversed sorts, forgotten filters and error messages.",
}
_FIELDS = ("database", "question", "answer", "type", "columns_used", "column_types", "domain")
_COLUMN_TYPES = {"number": r"[\d.]*", "boolean": "true|false", "date": r"[\d-]+", "category": ".*"}


def write_table_sample(folder: Path) -> Sample:
    """Writes questions.jsonl, tables/ and predictions/ into the folder, replacing an earlier sample."""
    for name in ("tables", "predictions"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    entries: list[dict[str, Any]] = []
    for table in sorted(DATA.glob("*.csv")):
        shutil.copyfile(table, folder / "tables" / table.name)
        entries += _answered_questions(table)
    rows = (json.dumps({name: entry[name] for name in _FIELDS}) for entry in entries)
    printed = (entry.get("calculator", entry["answer"]) for entry in entries)
    predictions = [
        write_lines(folder / "predictions" / "table-reader.jsonl", map(_reading, entries)),
        write_lines(folder / "predictions" / "calculator.txt", printed),
    ]
    return Sample(write_lines(folder / "questions.jsonl", rows), predictions, NOTE, RUN_NOTES)


def _answered_questions(table: Path) -> Iterator[dict[str, Any]]:
    header, *rows = csv.reader(table.read_text(encoding="utf-8").splitlines())
    types = {name: _column_type(cells) for name, *cells in zip(header, *rows, strict=True)}
    listed = tomllib.loads(table.with_suffix(".toml").read_text(encoding="utf-8"))
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE {table.stem} ({', '.join(f'{name} NUMERIC' for name in header)})")
        blanks = ", ".join(["nullif(?, '')"] * len(header))
        database.executemany(f"INSERT INTO {table.stem} VALUES ({blanks})", rows)
        for entry in listed["questions"]:
            values = [value for (value,) in database.execute(entry["sql"])]
            used = [name for name in header if re.search(rf"\b{name}\b", entry["sql"])]
            yield entry | {
                "database": table.stem,
                "domain": listed["domain"],
                "values": values,
                "answer": _as_python_prints(values, entry["type"]),
                "columns_used": used,
                "column_types": [types[name] for name in used],
            }


def _column_type(cells: list[str]) -> str:
    return next(name for name, form in _COLUMN_TYPES.items() if all(re.fullmatch(form, it) for it in cells))


def _as_python_prints(values: list[object], type: str) -> str:
    if type.startswith("list"):
        return str(values)
    return str(bool(values[0]) if type == "boolean" else values[0])


def _reading(entry: dict[str, Any]) -> str:
    values = entry["values"]
    in_words = ("Yes." if values[0] else "No.") if entry["type"] == "boolean" else ", ".join(map(str, values))
    return json.dumps(
        {
            "prediction": entry.get("reader", in_words),
            "columns_used": entry.get("claims", entry["columns_used"]),
        }
    )
