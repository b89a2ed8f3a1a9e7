"""Finds the dataset that a folder or zip stands for."""

from collections.abc import Mapping
from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.formats.bundle import MANIFEST
from sqlsight.formats.file_kinds import (
    USUAL_DATASET,
    dataset_candidates,
    file_kinds,
    may_hold_text,
    table_folders,
)
from sqlsight.formats.folders import walk_files
from sqlsight.formats.wording import listed


def dataset_in(folder: Path, named: Mapping[str, str]) -> Path:
    files = walk_files(folder)
    manifests = [path for path in files if path.name == MANIFEST]
    usual = [path for path in files if USUAL_DATASET.fullmatch(path.name.lower()) and may_hold_text(path)]
    candidates = manifests or usual or dataset_candidates(file_kinds(files, named))
    if not candidates:
        raise InputError(
            f"{folder} holds no dataset: no file in it has questions with gold SQL or typed answers."
        )
    nearest = [path for path in candidates if len(path.parts) == len(candidates[0].parts)]
    if tables := table_folders(nearest):
        return tables
    if len(nearest) > 1:
        names = listed(path.relative_to(folder) for path in nearest)
        raise InputError(f"{folder} holds several datasets: {names}. Give the one you mean.")
    return nearest[0]
