"""From the paths that a user gives to databases whose kinds and keys are known."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from os.path import commonpath
from pathlib import Path
from typing import cast

import pyarrow.compute as pc

from sqlsight.errors import InputError
from sqlsight.formats.files import check_file, naming_os_errors
from sqlsight.formats.folders import SQLITE_SUFFIXES, is_sqlite, walk_files
from sqlsight.formats.wording import listed
from sqlsight.progress import Progress
from sqlsight.tables.cells import read_cells
from sqlsight.tables.corrections import check_choices, check_names, for_column
from sqlsight.tables.encoded import Column, Source, Table
from sqlsight.tables.files.delimited import read_delimited
from sqlsight.tables.files.parquet import read_parquet
from sqlsight.tables.files.raw import RawTable
from sqlsight.tables.files.sqlite_file import drop_unsound_links, read_sqlite
from sqlsight.tables.files.workbook import read_workbook
from sqlsight.tables.keys import settle_keys
from sqlsight.tables.kinds import can_be, infer_kind
from sqlsight.tables.names import safe_name, unused_name
from sqlsight.tables.options import Corrections, Kind

READERS: dict[str, Callable[[Path, Progress], list[RawTable]]] = {
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".txt": read_delimited,
    ".xlsx": read_workbook,
    ".xlsm": read_workbook,
    ".xls": read_workbook,
    ".ods": read_workbook,
    ".parquet": read_parquet,
}
SUFFIXES = (*READERS, *SQLITE_SUFFIXES)
_DEFAULT_SHEET = re.compile(r"(sheet|tabelle|feuil|hoja|foglio|blad|planilha) ?\d*", re.IGNORECASE)


def read_sources(
    paths: Sequence[Path], corrections: Corrections, progress: Progress, name: str | None = None
) -> list[Source]:
    """Each SQLite file is a database of its own; all other files are the tables of one more."""
    check_choices(corrections)
    if not paths:
        raise InputError("Name at least one table or SQLite file.")
    files = list({file.resolve(): file for path in paths for file in _files(path)}.values())
    taken: set[str] = set()
    sources = [
        read_sqlite(file, unused_name(safe_name(file.stem), taken), progress)
        for file in files
        if is_sqlite(file)
    ]
    if others := [file for file in files if not is_sqlite(file)]:
        home = others[0].stem if len(others) == 1 else name or _common_folder(others)
        sources.append(
            Source(unused_name(safe_name(home), taken), list(_tables(others, corrections, progress)))
        )
    check_names(corrections, [table for source in sources for table in source.tables])
    for source in sources:
        for table in source.tables:
            for column in table.columns:
                _settle_kind(table, column, for_column(corrections.kinds, table.name, column.name))
        settle_keys(source, corrections)
        drop_unsound_links(source)
    return sources


def _common_folder(files: list[Path]) -> str:
    return Path(commonpath([file.resolve() for file in files])).name


def _files(path: Path) -> list[Path]:
    with naming_os_errors(path):
        if not path.is_dir():
            path.stat()
            if path.suffix.lower() not in SUFFIXES:
                raise InputError(f"{path} is not a kind of file with tables: {', '.join(SUFFIXES)}.")
            return [path]
        # In a folder, a .txt file is likelier a read-me than a table.
        files = [it for it in walk_files(path) if it.suffix.lower() in set(SUFFIXES) - {".txt"}]
    files = [file for file in files if not _in_checklist(file, path)]
    if not files:
        raise InputError(f"{path} holds no CSV, TSV, Excel, Parquet or SQLite file.")
    return files


def _in_checklist(file: Path, root: Path) -> bool:
    """An earlier output inside the folder is not a source."""
    folder = file.parent
    return folder != root and folder.name == "databases" and (folder.parent / "questions.jsonl").exists()


def _tables(files: list[Path], corrections: Corrections, progress: Progress) -> Iterator[Table]:
    taken: set[str] = set()
    stems = Counter(file.stem for file in files)
    for file in files:
        with naming_os_errors(file):
            check_file(file)
            found = READERS[file.suffix.lower()](file, progress)
        if not found:
            raise InputError(f"{file} is empty.")
        for raw in found:
            name = file.stem if stems[file.stem] == 1 else f"{file.resolve().parent.name}_{file.stem}"
            if raw.sheet and len(found) > 1:
                name = f"{name}_{raw.sheet}" if _DEFAULT_SHEET.fullmatch(raw.sheet) else raw.sheet
            yield read_cells(raw, unused_name(safe_name(name), taken), corrections, progress)


def _settle_kind(table: Table, column: Column, chosen: str | None) -> None:
    if chosen and not can_be(column, chosen):
        cause = column.doubt or f"it holds {listed(column.values[:3].to_pylist()) or 'nothing to compare'}."
        raise InputError(f"{table.name}.{column.name} cannot be tested as a {chosen}: {cause}")
    column.kind = cast(Kind, chosen) or ("boolean" if column.spelt_true else infer_kind(column))
    if column is table.key and column.kind == "number" and not chosen:
        column.kind = "identifier"
    if column.kind == "category" and column.is_text:
        folded = pc.utf8_lower(pc.utf8_rtrim(column.values, ". "))
        if twins := [it["values"] for it in pc.value_counts(folded).to_pylist() if it["counts"] > 1]:
            spellings = column.values.filter(pc.equal(folded, twins[0])).to_pylist()
            column.notes.append(f"Kept apart although spelt alike: {listed(spellings)}")
