"""Opens a file as lines or as a table, by its extension."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.formats.files.content import Content, Table
from sqlsight.formats.files.delimited import parse_delimited, read_delimited
from sqlsight.formats.files.excel import read_excel
from sqlsight.formats.files.json_rows import read_json
from sqlsight.formats.files.lines import read_lines
from sqlsight.formats.files.parquet import read_parquet
from sqlsight.formats.files.text import MAX_FILE_BYTES, read_text

OPENING_BYTES = 2**18
OPENING_ROWS = 100

READERS: dict[str, Callable[[Path, Mapping[str, str]], Content]] = {
    ".txt": read_lines,
    ".sql": read_lines,
    ".json": read_json,
    ".jsonl": read_json,
    ".ndjson": read_json,
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".xlsx": read_excel,
    ".xlsm": read_excel,
    ".xls": read_excel,
    ".ods": read_excel,
    ".parquet": read_parquet,
}


def read_file(path: Path, named: Mapping[str, str]) -> Content:
    with naming_os_errors(path):
        check_file(path)
        content = READERS.get(path.suffix.lower(), read_lines)(path, named)
    if not any(content.rows if isinstance(content, Table) else content.lines):
        raise InputError(f"{path} is empty: it has no rows.")
    return content


def read_opening(path: Path, named: Mapping[str, str]) -> Content:
    """Enough to tell what a file is. A user's own table may have millions of rows."""
    # A fault in the opening, which may be no more than the cut, is left to the whole file to name.
    with suppress(InputError, OSError):
        check_file(path)
        if path.stat().st_size > OPENING_BYTES:
            reader = READERS.get(path.suffix.lower())
            if reader is read_parquet:
                return read_parquet(path, named, OPENING_ROWS)
            if reader is read_delimited:
                return _delimited_opening(path, named)
    return read_file(path, named)


def _delimited_opening(path: Path, named: Mapping[str, str]) -> Table:
    lines = read_text(path)[:OPENING_BYTES].rpartition("\n")[0]
    try:
        return parse_delimited(path, lines, named)
    except InputError:
        # The cut may be inside a quoted cell of several lines.
        return parse_delimited(path, f'{lines}"', named)


def check_file(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name the files in it.")
    size = path.stat().st_size
    if size > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_FILE_BYTES // 2**30} GiB.")
    if size == 0 and path.is_file():
        raise InputError(f"{path} is empty.")


@contextmanager
def naming_os_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(f"{error.filename or path} does not exist.") from None
    except OSError as error:
        raise InputError(f"{error.filename or path} cannot be read: {error.strerror or error}.") from None
