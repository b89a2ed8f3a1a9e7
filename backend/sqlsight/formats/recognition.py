"""Says what each file in a folder is for."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Literal

from sqlsight.errors import InputError
from sqlsight.formats.bundle import MANIFEST
from sqlsight.formats.datasets import read_question_set
from sqlsight.formats.datasets.databench import QA_FILE, answer_files, is_competition, read_table_folders
from sqlsight.formats.datasets.questions import QuestionSet
from sqlsight.formats.datasets.typed import has_typed_answers
from sqlsight.formats.files import READERS, naming_os_errors, read_file, read_opening
from sqlsight.formats.files.content import Lines, Table
from sqlsight.formats.folders import folded, is_sqlite, is_table_file, is_zip, walk_files
from sqlsight.formats.options import ReadOptions
from sqlsight.formats.predictions.table_entries import holds_code, holds_rows
from sqlsight.formats.roles import find_roles
from sqlsight.formats.spider_keys import is_schema_file
from sqlsight.formats.table_files import FULL_TABLE, LITE_TABLE
from sqlsight.formats.wording import listed

Role = Literal["dataset", "predictions", "database", "schema", "ignored"]

# The split that a benchmark's download is scored on, and the name for one's own questions.
_USUAL_DATASET = re.compile(r"(dev|cosql_dev|mini_dev_sqlite)\.json|questions\.\w+")
_DATASET_WORD = re.compile(r"gold|question|^(dev|test|train)\b")
_PREDICTION_WORD = re.compile(r"pred")
_QUERY = re.compile(r"\bselect\b", re.IGNORECASE)


class Kind(IntEnum):
    """The lower, the likelier a file is the dataset."""

    QUESTIONS = 0
    GOLD_LINES = 1
    GOLD_AND_PREDICTIONS = 2
    UNKNOWN_TABLE = 3
    PREDICTIONS = 4
    OTHER = 5


@dataclass(frozen=True, slots=True)
class Recognised:
    dataset: Path | None
    predictions: list[Path]
    roles: dict[Path, Role]
    databases: Path | None = None
    """What to pass as `ReadOptions.databases`, so that they are found anywhere in the heap."""


def recognise(folder: Path, options: ReadOptions) -> Recognised:
    """A broken file gets its likeliest role, so that reading it names the fault."""
    with naming_os_errors(folder):
        files = walk_files(folder)
    roles: dict[Path, Role] = {path: _role_by_name(path) for path in files}
    if manifest := next((path for path in files if path.name == MANIFEST), None):
        kinds = _kinds([path for path in files if not path.is_relative_to(manifest.parent)], options.columns)
        dataset: Path | None = manifest
    else:
        kinds = _kinds(files, options.columns)
        zips = [path for path in files if is_zip(path) and roles[path] == "ignored"]
        candidates = _candidates(kinds)
        if zips and not (candidates and kinds[candidates[0]] <= Kind.GOLD_LINES):
            candidates = zips
        elif len(zips) == 1 and "database" not in roles.values():
            return _sorted_out(candidates[0], kinds, roles | {zips[0]: "database"}, zips[0])
        dataset = _table_folders(candidates) or next(iter(candidates), None)
        if dataset and (found := _typed_questions(dataset, options)):
            return _table_qa_heap(folder, dataset, found, kinds, roles)
    return _sorted_out(dataset, kinds, roles, folder if "database" in roles.values() else None)


def _typed_questions(dataset: Path, options: ReadOptions) -> QuestionSet | None:
    """None for a dataset of another kind, or a broken one."""
    with suppress(InputError):
        if dataset.is_dir():
            return read_table_folders(dataset, options)
        content = None if is_zip(dataset) else read_file(dataset, options.columns)
        if isinstance(content, Table) and _is_table_qa(content, options.columns):
            return read_question_set(content, options)
    return None


def _table_qa_heap(
    folder: Path, dataset: Path, found: QuestionSet, kinds: Mapping[Path, Kind], roles: dict[Path, Role]
) -> Recognised:
    """Tables and answers can hold anything, so only the questions tell them from other files."""
    names = {folded(question.database) for question in found.questions}
    parts = [path for path in roles if path.name == QA_FILE and path.parent.parent == dataset]
    parts = parts or [dataset, *(path for path in answer_files(dataset) if path in roles)]
    for path, kind in kinds.items():
        named = {folded(path.stem), folded(path.name)} & names or (names == {""} and kind == Kind.OTHER)
        if path not in parts and named and is_table_file(path):
            roles[path] = "database"
    others = {path: kind for path, kind in kinds.items() if path not in parts and roles[path] != "database"}
    predictions = _sorted_out(dataset, others, dict(roles), None).predictions
    predictions += [
        path
        for path, kind in others.items()
        if kind == Kind.OTHER and path.suffix.lower() == ".txt" and not _is_note(path)
    ]
    roles.update(dict.fromkeys(predictions, "predictions"))
    roles.update(dict.fromkeys(parts, "dataset"))
    return Recognised(dataset, predictions, roles, folder)


def _sorted_out(
    dataset: Path | None, kinds: Mapping[Path, Kind], roles: dict[Path, Role], databases: Path | None
) -> Recognised:
    predictions = [
        path
        for path, kind in kinds.items()
        if path != dataset
        and (
            kind in (Kind.PREDICTIONS, Kind.GOLD_AND_PREDICTIONS)
            or (kind == Kind.UNKNOWN_TABLE and dataset is not None and path.parent == dataset.parent)
        )
    ]
    roles.update(dict.fromkeys(predictions, "predictions"))
    if dataset:
        roles[dataset] = "dataset"
    return Recognised(dataset, predictions, roles, databases)


def dataset_in(folder: Path, named: Mapping[str, str]) -> Path:
    files = walk_files(folder)
    manifests = [path for path in files if path.name == MANIFEST]
    usual = [path for path in files if _USUAL_DATASET.fullmatch(path.name.lower()) and _may_hold_text(path)]
    candidates = manifests or usual or _candidates(_kinds(files, named))
    if not candidates:
        raise InputError(
            f"{folder} holds no dataset: no file in it has questions with gold SQL or typed answers."
        )
    nearest = [path for path in candidates if len(path.parts) == len(candidates[0].parts)]
    if tables := _table_folders(nearest):
        return tables
    if len(nearest) > 1:
        names = listed(path.relative_to(folder) for path in nearest)
        raise InputError(f"{folder} holds several datasets: {names}. Give the one you mean.")
    return nearest[0]


def _table_folders(candidates: list[Path]) -> Path | None:
    """The folder whose subfolders, one for each of DataBench's tables, make one dataset."""
    homes = {path.parent.parent if path.name == QA_FILE else None for path in candidates}
    return homes.pop() if len(homes) == 1 and len(candidates) > 1 else None


def _is_table_qa(table: Table, named: Mapping[str, str]) -> bool:
    return has_typed_answers(table, named) or is_competition(table, named)


def _is_note(path: Path) -> bool:
    """Not predictions, whatever it holds: a note, or one of the revisions of DataBench's answers."""
    name = path.name.lower()
    is_gold = name.startswith("answers") and bool(answer_files(path))
    return is_gold or name.startswith(("readme", "licen", "requirements"))


def _candidates(kinds: Mapping[Path, Kind]) -> list[Path]:
    best = min(kinds.values(), default=Kind.OTHER)
    files = [path for path, kind in kinds.items() if kind == best and kind < Kind.PREDICTIONS]
    return sorted(files, key=lambda path: (len(path.parts), not _USUAL_DATASET.fullmatch(path.name.lower())))


def _role_by_name(path: Path) -> Role:
    if path.name in (FULL_TABLE, LITE_TABLE):
        return "database"
    if is_sqlite(path) or (is_zip(path) and "database" in path.name.lower()):
        return "database"
    return "schema" if is_schema_file(path) else "ignored"


def _may_hold_text(path: Path) -> bool:
    return path.suffix.lower() in READERS and _role_by_name(path) == "ignored"


def _kinds(files: list[Path], named: Mapping[str, str]) -> dict[Path, Kind]:
    # Beside its file, a benchmark's database has dumps, descriptions and notes.
    homes = {path.parent for path in files if is_sqlite(path) and path.stem == path.parent.name}
    homes = {home for home in homes if "database" in home.parent.name.lower()}
    return {
        path: _kind(path, named) for path in files if _may_hold_text(path) and homes.isdisjoint(path.parents)
    }


def _kind(path: Path, named: Mapping[str, str]) -> Kind:
    name = path.name.lower()
    if _is_note(path):
        return Kind.OTHER
    said_predictions = bool(_PREDICTION_WORD.search(f"{path.parent.name.lower()}/{name}"))
    try:
        content = read_opening(path, named)
    except InputError:
        return Kind.QUESTIONS if _DATASET_WORD.search(name) and not said_predictions else Kind.PREDICTIONS
    if isinstance(content, Lines):
        if not said_predictions and ("gold" in name or name in ("dev.sql", "train.sql")):
            return Kind.GOLD_LINES
        queries = sum(bool(_QUERY.search(line)) for line in content.lines)
        filled = sum(bool(line.strip()) for line in content.lines)
        return Kind.PREDICTIONS if said_predictions or queries > filled / 4 else Kind.OTHER
    roles = find_roles(content.header, named)
    typed = _is_table_qa(content, named)
    if "prediction" in roles:
        return Kind.GOLD_AND_PREDICTIONS if typed or "gold" in roles else Kind.PREDICTIONS
    if (
        (typed and "question" in roles)
        or "interaction" in content.header
        or {"question", "gold"} <= roles.keys()
    ):
        return Kind.QUESTIONS
    if holds_code(content, roles) or holds_rows(content, roles):
        return Kind.PREDICTIONS
    cells = (cell for row in content.rows[:20] for cell in row.values() if isinstance(cell, str))
    if "question" not in roles and not any(map(_QUERY.search, cells)):
        return Kind.OTHER
    return Kind.PREDICTIONS if said_predictions else Kind.UNKNOWN_TABLE
