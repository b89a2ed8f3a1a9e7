"""Tells what one file among many holds, by its name and its opening."""

import re
from collections.abc import Mapping
from enum import IntEnum
from pathlib import Path
from typing import Literal

from sqlsight.errors import InputError
from sqlsight.formats.datasets.databench import QA_FILE, answer_files, is_competition
from sqlsight.formats.datasets.typed import has_typed_answers
from sqlsight.formats.files import READERS, read_opening
from sqlsight.formats.files.content import Lines, Table
from sqlsight.formats.folders import is_sqlite, is_zip
from sqlsight.formats.predictions.table_entries import holds_code, holds_rows
from sqlsight.formats.roles import find_roles
from sqlsight.formats.spider_keys import is_schema_file
from sqlsight.formats.table_files import FULL_TABLE, LITE_TABLE

Role = Literal["dataset", "predictions", "database", "schema", "ignored"]

# The split that a benchmark's download is scored on, and the name for one's own questions.
USUAL_DATASET = re.compile(r"(dev|cosql_dev|mini_dev_sqlite)\.json|questions\.\w+")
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


def table_folders(candidates: list[Path]) -> Path | None:
    """The folder whose subfolders, one for each of DataBench's tables, make one dataset."""
    homes = {path.parent.parent if path.name == QA_FILE else None for path in candidates}
    return homes.pop() if len(homes) == 1 and len(candidates) > 1 else None


def is_table_qa(table: Table, named: Mapping[str, str]) -> bool:
    return has_typed_answers(table, named) or is_competition(table, named)


def is_note(path: Path) -> bool:
    """Not predictions, whatever it holds: a note, or one of the revisions of DataBench's answers."""
    name = path.name.lower()
    is_gold = name.startswith("answers") and bool(answer_files(path))
    return is_gold or name.startswith(("readme", "licen", "requirements"))


def dataset_candidates(kinds: Mapping[Path, Kind]) -> list[Path]:
    best = min(kinds.values(), default=Kind.OTHER)
    files = [path for path, kind in kinds.items() if kind == best and kind < Kind.PREDICTIONS]
    return sorted(files, key=lambda path: (len(path.parts), not USUAL_DATASET.fullmatch(path.name.lower())))


def role_by_name(path: Path) -> Role:
    if path.name in (FULL_TABLE, LITE_TABLE):
        return "database"
    if is_sqlite(path) or (is_zip(path) and "database" in path.name.lower()):
        return "database"
    return "schema" if is_schema_file(path) else "ignored"


def may_hold_text(path: Path) -> bool:
    return path.suffix.lower() in READERS and role_by_name(path) == "ignored"


def file_kinds(files: list[Path], named: Mapping[str, str]) -> dict[Path, Kind]:
    # Beside its file, a benchmark's database has dumps, descriptions and notes.
    homes = {path.parent for path in files if is_sqlite(path) and path.stem == path.parent.name}
    homes = {home for home in homes if "database" in home.parent.name.lower()}
    return {
        path: _kind(path, named) for path in files if may_hold_text(path) and homes.isdisjoint(path.parents)
    }


def _kind(path: Path, named: Mapping[str, str]) -> Kind:
    name = path.name.lower()
    if is_note(path):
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
    typed = is_table_qa(content, named)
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
