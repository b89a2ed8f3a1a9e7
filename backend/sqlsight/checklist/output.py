"""Writes a checklist as the files that `sqlsight evaluate` reads."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from os.path import lexists
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlsight.errors import InputError
from sqlsight.execution.connection import connect
from sqlsight.formats.exports.json_lines import write_json_lines
from sqlsight.records import Dataset

QUESTIONS = "questions.jsonl"
DATABASES = "databases"


def check_folder(folder: Path, replace: bool) -> None:
    """What can be refused before the work starts."""
    for path in (folder, folder / DATABASES):
        if lexists(path) and not path.is_dir():
            raise InputError(f"{path} is a file, and a folder is needed there.")
    _check_target(folder / QUESTIONS, replace)


def _check_target(path: Path, replace: bool) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder, and a file is needed there.")
    if lexists(path) and not replace:
        raise InputError(f"{path} already exists. Choose another folder, or overwrite it with --replace.")


def write_checklist(dataset: Dataset, folder: Path, sources: Sequence[Path], replace: bool) -> None:
    """Other files in the folder stay as they are, and a source is never written over."""
    check_folder(folder, replace)
    copies = {}
    for name, database in dataset.databases.items():
        target = folder / DATABASES / f"{name}.sqlite"
        if target.resolve() == database.path:
            continue
        if target.resolve() in sources:
            raise InputError(f"{target} is one of the sources. Choose another folder.")
        _check_target(target, replace)
        copies[target] = database.path
    try:
        with ExitStack() as undo:
            _make_folder(folder / DATABASES, undo)
            with TemporaryDirectory(prefix=".sqlsight-", dir=folder) as draft:
                drafts = {target: Path(draft, target.name) for target in (*copies, folder / QUESTIONS)}
                for target, path in copies.items():
                    _copy_database(path, drafts[target])
                write_json_lines(_records(dataset), drafts[folder / QUESTIONS])
                _publish(drafts)
            undo.pop_all()
    except (OSError, sqlite3.Error) as error:
        raise InputError(
            f"{folder} cannot be written: {getattr(error, 'strerror', None) or error}."
        ) from None


def _make_folder(folder: Path, undo: ExitStack) -> None:
    for path in reversed([folder, *folder.parents]):
        if not path.exists():
            path.mkdir()
            undo.callback(path.rmdir)


def _publish(drafts: dict[Path, Path]) -> None:
    """The old questions go first and the new ones come last, so none ever sit beside the wrong database."""
    with ExitStack() as undo:
        for target, draft in reversed(drafts.items()):
            if lexists(target):
                undo.callback(target.rename(f"{draft}.old").rename, target)
        for target, draft in drafts.items():
            undo.callback(draft.rename(target).unlink)
        undo.pop_all()


def _copy_database(source: Path, target: Path) -> None:
    """A plain copy would miss what is still in a write-ahead log."""
    with closing(connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def _records(dataset: Dataset) -> Iterator[dict[str, Any]]:
    for it in dataset.questions:
        yield {"id": it.id, "question": it.text, "gold": it.golds[0], "database": it.database, **it.columns}
