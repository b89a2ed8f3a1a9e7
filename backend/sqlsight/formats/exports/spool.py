"""Rows wait on disk for their header, which is known only once the last of them has been seen."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from sqlsight.formats.spreadsheet import Record

ROWS_IN_MEMORY = 500


class Spool:
    def __init__(self, rows: Iterator[Record], file: IO[bytes]) -> None:
        self._file, self._count = file, 0
        while chunk := list(islice(rows, ROWS_IN_MEMORY)):
            pickle.dump(chunk, file)
            self._count += len(chunk)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Record]:
        self._file.seek(0)
        for _ in range(0, self._count, ROWS_IN_MEMORY):
            yield from pickle.load(self._file)


@contextmanager
def spooled(rows: Iterator[Record], folder: Path) -> Iterator[Spool]:
    """In `folder`, because the system's temporary one may itself be memory."""
    with TemporaryFile(dir=folder) as file:
        yield Spool(rows, file)
