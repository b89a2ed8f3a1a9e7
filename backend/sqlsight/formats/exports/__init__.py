"""Writes result records in the format that a file's extension names."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.formats.exports.delimited import write_csv
from sqlsight.formats.exports.excel import write_excel
from sqlsight.formats.exports.json_lines import write_json_lines
from sqlsight.formats.exports.whole_file import whole_file
from sqlsight.formats.predictions.names import list_sources
from sqlsight.formats.spreadsheet import Record

WRITERS = {".jsonl": write_json_lines, ".csv": write_csv, ".xlsx": write_excel}
PAGE_SUFFIXES = (".html", ".htm")


def check_output(path: Path, inputs: Iterable[str | Path] = (), suffixes: Collection[str] = WRITERS) -> None:
    """`inputs` are the dataset and predictions as the user gave them, which must not be written over."""
    for source in list_sources(list(inputs)) if path.exists() else []:
        if isinstance(source.origin, Path) and source.origin.exists() and source.origin.samefile(path):
            raise InputError(f"{path} is one of the inputs. Write the results to another file.")
    if path.suffix.lower() not in suffixes:
        raise InputError(
            f"{path}: the extension chooses the format, and must be one of {', '.join(suffixes)}."
        )
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file.")
    if not path.parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} does not exist.")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"{path}: the folder {path.parent} cannot be written to.")


def write_records(records: Iterable[Record], path: Path) -> None:
    check_output(path)
    with whole_file(path) as draft:
        WRITERS[path.suffix.lower()](records, draft)


def write_page(page: bytes, path: Path) -> None:
    check_output(path, suffixes=PAGE_SUFFIXES)
    with whole_file(path) as draft:
        draft.write_bytes(page)
