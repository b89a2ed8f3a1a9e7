"""A dataset export: a zip of questions, databases and runs, with a manifest that lists them."""

import json
import re
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, get_args

from sqlsight.errors import InputError
from sqlsight.formats.databases import checked_shape
from sqlsight.formats.datasets.results import restore_question
from sqlsight.formats.exports.whole_file import whole_file
from sqlsight.formats.files.json_rows import parse_json
from sqlsight.formats.files.text import read_text, split_lines
from sqlsight.formats.folders import is_table_file
from sqlsight.formats.predictions.entries import prediction_kind
from sqlsight.formats.values import CellError, as_sql, checked
from sqlsight.records import Benchmark, Database, Dataset, ForeignKey, Question, Run
from sqlsight.result_records import review_marks

MANIFEST = "sqlsight.json"
FORMAT = 2
_QUESTIONS = "questions.jsonl"


def write_dataset(
    dataset: Dataset, runs: Sequence[Run], path: Path, review: Sequence[dict[str, Any]] = ()
) -> None:
    """`review` is a record for people of how the golds were changed. It is not read back."""
    manifest: dict[str, Any] = {
        # An earlier release can read the rest, but would miss what a review has changed.
        "format": FORMAT if any(map(review_marks, dataset.questions)) else 1,
        "benchmark": dataset.benchmark,
        "lite": dataset.lite,
        "databases": {},
        "runs": [],
    }
    with (
        whole_file(path) as draft,
        zipfile.ZipFile(
            draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive,
    ):
        _write_lines(archive, _QUESTIONS, map(_question_row, dataset.questions))
        if review:
            _write_lines(archive, "review.jsonl", review)
        for name, database in dataset.databases.items():
            stem = _file_name(name, len(manifest["databases"]))
            suite = [f"{stem}_{number}" for number in range(1, len(database.suite) + 1)]
            suffix = database.path.suffix.lower() if dataset.table_qa else ".sqlite"
            files = [f"databases/{stem}/{each}{suffix}" for each in (stem, *suite)]
            for source, file in zip((database.path, *database.suite), files, strict=True):
                archive.write(source, file)
            manifest["databases"][name] = {"files": files, "foreign_keys": database.foreign_keys}
        for number, run in enumerate(runs):
            file = f"predictions/{_file_name(run.name, number)}.jsonl"
            _write_lines(archive, file, (_prediction_row(run, index) for index in run.predictions))
            manifest["runs"].append(
                {"name": run.name, "file": file, "one_per_line": run.one_per_line, "kind": run.kind}
            )
        archive.writestr(MANIFEST, json.dumps(manifest, indent=2))


def _file_name(name: str, number: int) -> str:
    """The name itself where no file system could confuse it with another."""
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,99}", name):
        return name
    return f"{re.sub(r'[^A-Za-z0-9_-]+', '_', name)[:100]}.{number}"


def _write_lines(archive: zipfile.ZipFile, file: str, rows: Iterable[dict[str, Any]]) -> None:
    archive.writestr(file, "".join(json.dumps(row) + "\n" for row in rows))


def _question_row(question: Question) -> dict[str, Any]:
    return {
        "id": question.id,
        "database": question.database,
        "question": question.text,
        "gold": question.public_gold,
        "type": question.type,
        "evidence": question.evidence,
        "dialogue": question.dialogue,
        "turn": question.turn,
        "columns": dict(question.columns),
        **review_marks(question),
    }


def _prediction_row(run: Run, index: int) -> dict[str, Any]:
    row = {"index": index, "prediction": run.predictions[index]}
    return row | {"columns_used": run.columns_used[index]} if index in run.columns_used else row


def read_bundle(path: Path) -> tuple[Dataset, list[Run]]:
    manifest, folder = parse_json(path, read_text(path)), path.parent
    try:
        if manifest["format"] > FORMAT:
            raise CellError("it was written by a later sqlsight. Upgrade to read it.")
        questions = tuple(map(restore_question, _read_lines(folder / _QUESTIONS)))
        if not questions:
            raise CellError("it has no questions.")
        table_qa = bool(questions[0].type)
        if any(bool(question.type) != table_qa for question in questions):
            raise CellError("only some of its questions have a type.")
        databases = {
            checked(name): _database(folder, entry, table_qa) for name, entry in manifest["databases"].items()
        }
        runs = [_run(folder, entry, len(questions), table_qa) for entry in manifest["runs"]]
        benchmark = manifest["benchmark"] if manifest["benchmark"] in get_args(Benchmark) else None
    except CellError as cause:
        raise InputError(f"{path}: {cause}") from None
    except (AttributeError, LookupError, TypeError):
        raise InputError(f"{path} is not a dataset export as sqlsight writes it. Export it again.") from None
    return Dataset(questions, databases, benchmark, manifest.get("lite") is True), runs


def _read_lines(path: Path) -> list[Any]:
    lines = split_lines(read_text(path)) if path.stat().st_size else []
    return [parse_json(path, line, number) for number, line in enumerate(lines, 1) if line.strip()]


def _inside(folder: Path, file: str) -> Path:
    path = (folder / checked(file)).resolve()
    if not path.is_relative_to(folder.resolve()):
        raise CellError(f"{file!r} escapes the export's folder.")
    return path


def _database(folder: Path, entry: dict[str, Any], table_qa: bool) -> Database:
    paths = [_inside(folder, file) for file in entry["files"]]
    for path in paths:
        if not table_qa:
            checked_shape(path)
        elif not is_table_file(path):
            raise CellError(f"the table {path.name!r} is missing, or is not a table file.")
    keys = entry["foreign_keys"]
    foreign_keys = None if keys is None else tuple(ForeignKey(*map(checked, key)) for key in keys)
    return Database(paths[0], tuple(paths[1:]), foreign_keys)


def _run(folder: Path, entry: dict[str, Any], count: int, table_qa: bool) -> Run:
    rows = _read_lines(_inside(folder, entry["file"]))
    predictions = {row["index"]: as_sql(row["prediction"]) for row in rows}
    if len(predictions) < len(rows) or not all(type(at) is int and 0 <= at < count for at in predictions):
        raise CellError(f"{entry['file']!r} has a duplicate or unknown index.")
    claims = {row["index"]: tuple(map(as_sql, row["columns_used"])) for row in rows if "columns_used" in row}
    kind = prediction_kind(entry["kind"], table_qa)
    return Run(
        checked(entry["name"]), dict(sorted(predictions.items())), bool(entry["one_per_line"]), kind, claims
    )
