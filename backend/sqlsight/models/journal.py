"""The output file, which is also the memory of what has been asked."""

import fcntl
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

from sqlsight.errors import InputError
from sqlsight.formats import check_output
from sqlsight.formats.exports.whole_file import whole_file

Record = dict[str, Any]

# Every line opens with this, which tells even half of one from somebody else's file.
_OPENING = b'{"sqlsight": "'


class Journal:
    """Each record is a line, written as soon as its reply arrives. One run holds the file at a time."""

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() != ".jsonl":
            raise InputError(
                f"{path}: predictions are written as JSON Lines, so the name must end in .jsonl."
            )
        check_output(path)
        self.path = path
        self.records: dict[int, Record] = {}
        self._created = not path.exists()
        self._file = self._hold()
        try:
            self._read()
        except InputError:
            self._file.close()
            raise

    def fingerprints(self) -> dict[int, str]:
        return {index: record["sqlsight"].partition("-")[2] for index, record in self.records.items()}

    def add(self, index: int, fingerprint: str, fields: Mapping[str, Any]) -> None:
        record = {"sqlsight": f"{index}-{fingerprint}", **fields}
        line = _line(record)
        try:
            while line:
                line = line[self._file.write(line) :]
        except OSError as error:
            raise self._unwritable(error) from None
        self.records[index] = record

    def tidy(self) -> None:
        """Leaves whole lines in question order, and only the latest for each."""
        self.records = dict(sorted(self.records.items()))
        content = b"".join(map(_line, self.records.values()))
        if content != self.path.read_bytes():
            with whole_file(self.path) as draft, draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            with self._file:
                self._file = self._hold()

    def close(self) -> None:
        if self._created and not self.records:
            self.path.unlink(missing_ok=True)
        self._file.close()

    def _hold(self) -> BinaryIO:
        try:
            file = self.path.open("ab", buffering=0)
        except OSError as error:
            raise self._unwritable(error) from None
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            file.close()
            raise InputError(
                f"Another run is writing {self.path}. Wait for it, or name another file."
            ) from None
        return file

    def _read(self) -> None:
        with self.path.open("rb") as file:
            for number, line in enumerate(file, 1):
                try:
                    record = json.loads(line)
                    self.records[int(record["sqlsight"].partition("-")[0])] = record
                except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                    # A power cut can leave NULs in place of the last writes.
                    start = line.strip().rstrip(b"\0") if self.records else line
                    if not (start.startswith(_OPENING) or _OPENING.startswith(start)):
                        raise InputError(
                            f"{self.path} exists, and its line {number:,} was not written by "
                            "`sqlsight predict`. Name another file, or delete this one."
                        ) from None

    def _unwritable(self, error: OSError) -> InputError:
        return InputError(f"{self.path} cannot be written: {error.strerror or error}.")


def _line(record: Record) -> bytes:
    return json.dumps(record).encode() + b"\n"
