"""Says what each file in a folder is for."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.formats.bundle import MANIFEST
from sqlsight.formats.datasets import read_question_set
from sqlsight.formats.datasets.databench import QA_FILE, answer_files, read_table_folders
from sqlsight.formats.datasets.questions import QuestionSet
from sqlsight.formats.file_kinds import (
    Kind,
    Role,
    dataset_candidates,
    file_kinds,
    is_note,
    is_table_qa,
    role_by_name,
    table_folders,
)
from sqlsight.formats.files import naming_os_errors, read_file
from sqlsight.formats.files.content import Table
from sqlsight.formats.folders import folded, is_table_file, is_zip, walk_files
from sqlsight.formats.options import ReadOptions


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
    roles: dict[Path, Role] = {path: role_by_name(path) for path in files}
    if manifest := next((path for path in files if path.name == MANIFEST), None):
        kinds = file_kinds(
            [path for path in files if not path.is_relative_to(manifest.parent)], options.columns
        )
        dataset: Path | None = manifest
    else:
        kinds = file_kinds(files, options.columns)
        zips = [path for path in files if is_zip(path) and roles[path] == "ignored"]
        candidates = dataset_candidates(kinds)
        if zips and not (candidates and kinds[candidates[0]] <= Kind.GOLD_LINES):
            candidates = zips
        elif len(zips) == 1 and "database" not in roles.values():
            return _sorted_out(candidates[0], kinds, roles | {zips[0]: "database"}, zips[0])
        dataset = table_folders(candidates) or next(iter(candidates), None)
        if dataset and (found := _typed_questions(dataset, options)):
            return _table_qa_heap(folder, dataset, found, kinds, roles)
    return _sorted_out(dataset, kinds, roles, folder if "database" in roles.values() else None)


def _typed_questions(dataset: Path, options: ReadOptions) -> QuestionSet | None:
    """None for a dataset of another kind, or a broken one."""
    with suppress(InputError):
        if dataset.is_dir():
            return read_table_folders(dataset, options)
        content = None if is_zip(dataset) else read_file(dataset, options.columns)
        if isinstance(content, Table) and is_table_qa(content, options.columns):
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
        if kind == Kind.OTHER and path.suffix.lower() == ".txt" and not is_note(path)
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
