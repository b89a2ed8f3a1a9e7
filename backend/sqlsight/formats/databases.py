"""Finds the SQLite files that a dataset's questions name."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sqlsight.errors import InputError
from sqlsight.execution.schema import read_schema
from sqlsight.formats.archive import Unpacker
from sqlsight.formats.file_search import FileSearch
from sqlsight.formats.folders import (
    TABLE_SUFFIXES,
    children,
    folded,
    is_sqlite,
    is_zip,
    names_for,
    walk_folders,
)
from sqlsight.formats.spider_keys import read_foreign_keys
from sqlsight.formats.wording import DATASET_FIRST, listed, quoted
from sqlsight.progress import Progress
from sqlsight.records import Database


class Located(NamedTuple):
    path: Path
    container: Path
    """Its folder; or the one above, for `<name>/<name>.sqlite`."""


class DatabaseSearch(FileSearch):
    def __init__(self, dataset: Path, root: Path | None, given: Path | None, unpacker: Unpacker) -> None:
        super().__init__(dataset, root, given, unpacker)
        self._unpacker = unpacker
        self._unzipped: dict[Path, Path] = {}

    def only_name(self) -> str:
        """For a dataset that does not say which database it is about."""
        if self._file:
            return self._file.stem
        found = next(filter(None, map(_databases_in, self._containers())), {})
        paths = sorted({located.path for located in found.values()})
        namesakes = [path for path in paths if path.stem == self._dataset.stem]
        if len(namesakes or paths) == 1:
            return (namesakes or paths)[0].stem
        there = f"several are there: {listed(path.name for path in paths)}" if paths else "none is there"
        raise InputError(
            f"{self._dataset} names no database, and {there}. "
            f"Add a 'database' column, or give the file with --databases. {DATASET_FIRST}"
        )

    def find(self, names: Sequence[str], progress: Progress) -> dict[str, Database]:
        found = self._locate(names)
        if not found:
            raise InputError(
                f"{self._dataset}: none of its databases ({listed(names)}) is in "
                f"{self._given or self._root or self._dataset.parent}. "
                "Give the folder that holds <name>.sqlite or <name>/<name>.sqlite with --databases."
            )
        home = self._dataset.parent
        containers = [located.container for located in found.values() if located.container != home]
        folders = [home, *containers, *(container.absolute().parent for container in containers)]
        keys = read_foreign_keys(dict.fromkeys(folders), found)
        databases = {}
        for done, (name, located) in enumerate(found.items(), 1):
            databases[name] = Database(located.path.absolute(), _suite(located), keys.get(name))
            progress("Checking databases", done, len(found))
        return databases

    def _locate(self, names: Sequence[str]) -> dict[str, Located]:
        if self._file and self._file.suffix.lower() in TABLE_SUFFIXES:
            raise InputError(
                f"{self._file} is a table, and SQL runs on SQLite files. "
                "`sqlsight generate` makes one of it, in the `databases` folder of its output."
            )
        if self._file:
            return dict.fromkeys(names_for(self._file, names), Located(self._file, self._file.parent))
        found: dict[str, Located] = {}
        for here in map(_databases_in, self._containers()):
            for name in names:
                if name not in found and (match := here.get(name) or here.get(folded(name))):
                    found[name] = match
            if len(found) == len(names):
                break
        return {name: found[name] for name in names if name in found}

    def _containers(self) -> Iterator[Path]:
        """Lazy, so that no zip is unpacked for databases that were found before it."""
        if self._given:
            yield from self._with_zips(walk_folders(self._given))
            return
        home = self._dataset.absolute().parent
        # CoSQL keeps its questions one folder below its databases.
        base = home.parent if home.name == "sql_state_tracking" else home
        near = [
            path for path in children(base) if "database" in path.name.lower() or path.name.lower() == "data"
        ]
        split = re.split(r"[^a-z]", self._dataset.name.lower())[0]
        near.sort(key=lambda path: not path.name.lower().startswith(f"{split}_database"))
        yield from (path for path in near if path.is_dir())
        yield from self._with_zips([home])
        if self._root:
            yield from self._with_zips(walk_folders(self._root))

    def _with_zips(self, folders: Iterable[Path]) -> Iterator[Path]:
        """BIRD's dev.zip holds its databases in a second zip."""
        zips: list[Path] = []
        for folder in folders:
            yield folder
            zips += [path for path in children(folder) if is_zip(path) and "database" in path.name.lower()]
        for path in zips:
            if path not in self._unzipped:
                self._unzipped[path] = self._unpacker.open(path)
            yield from walk_folders(self._unzipped[path])


def _databases_in(folder: Path) -> dict[str, Located]:
    """By stem and by file name, as spelt and folded."""
    entries = children(folder)
    files = [path for path in entries if is_sqlite(path) and path.is_file()]
    files.sort(key=lambda path: path.suffix != ".sqlite")
    files += [path for entry in entries for path in _namesakes(entry)]
    found: dict[str, Located] = {}
    for spell in (str, folded):
        for path in files:
            for name in (path.stem, path.name):
                found.setdefault(spell(name), Located(path, folder))
    return found


def _namesakes(folder: Path) -> list[Path]:
    try:
        inside = children(folder)
    except OSError:
        return []
    namesakes = [path for path in inside if is_sqlite(path) and folded(path.stem) == folded(folder.name)]
    return sorted(namesakes, key=lambda path: path.suffix != ".sqlite")


def _suite(located: Located) -> tuple[Path, ...]:
    shape = checked_shape(located.path)
    if located.path.parent == located.container:
        return ()
    others = [
        path for path in children(located.path.parent) if path.suffix == ".sqlite" and path != located.path
    ]
    return tuple(path.absolute() for path in others if path.stat().st_size and _shape(path) == shape)


def checked_shape(path: Path) -> dict[str, list[str]]:
    shape = _shape(path)
    if not shape:
        raise InputError(f"{path} is empty: the database {quoted(path.stem)} has no tables.")
    return shape


def _shape(path: Path) -> dict[str, list[str]]:
    tables = read_schema(path).tables
    return {table.name.lower(): [column.name.lower() for column in table.columns] for table in tables}
