"""What the searches for databases and for tables start from."""

from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.formats.archive import Unpacker


class FileSearch:
    def __init__(self, dataset: Path, root: Path | None, given: Path | None, unpacker: Unpacker) -> None:
        """`root` is the folder or zip that the dataset came in; `given` is --databases."""
        if given and not given.exists():
            raise InputError(f"--databases: {given} does not exist.")
        self._dataset, self._root = dataset, root
        self._given = given and unpacker.open(given)
        self._file = self._given if self._given and self._given.is_file() else None
