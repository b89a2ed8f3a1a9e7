"""Looks through folders the way a person would: nearest first, and past the clutter."""

import unicodedata
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath

SQLITE_SUFFIXES = (".sqlite", ".db", ".sqlite3")
TABLE_SUFFIXES = (".parquet", ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
MAX_DEPTH = 6


def folded(name: str) -> str:
    """For matching names. macOS spells a file's accents apart from their letters, and keyboards do not."""
    return unicodedata.normalize("NFC", name).casefold()


def names_for(file: Path, names: Sequence[str]) -> list[str]:
    """Those of a dataset's databases that the one file given stands for."""
    if len(set(map(folded, names))) == 1:
        return list(names)
    return [name for name in names if folded(name) in (folded(file.stem), folded(file.name))]


def is_sqlite(path: PurePath) -> bool:
    return path.suffix.lower() in SQLITE_SUFFIXES


def is_table_file(path: Path) -> bool:
    return path.suffix.lower() in TABLE_SUFFIXES and path.is_file()


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def is_clutter(name: str) -> bool:
    """What macOS, Windows, Excel and Git leave about."""
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db")


def children(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not is_clutter(path.name))


def walk_folders(root: Path) -> Iterator[Path]:
    queue = deque([(root, 0)])
    while queue:
        folder, depth = queue.popleft()
        yield folder
        if depth < MAX_DEPTH:
            queue.extend((path, depth + 1) for path in children(folder) if path.is_dir())


def walk_files(root: Path) -> list[Path]:
    return [path for folder in walk_folders(root) for path in children(folder) if path.is_file()]
