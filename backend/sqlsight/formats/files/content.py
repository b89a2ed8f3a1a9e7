"""What a file holds, before anyone asks whether it is a dataset or a run."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlsight.errors import InputError


@dataclass(frozen=True, slots=True)
class Lines:
    path: Path
    lines: list[str]
    """Without line ends, and without the blank lines that trail the file."""
    trailing_blanks: int = 0

    def paragraphs(self) -> list[list[tuple[int, str]]]:
        """The numbered lines, in the groups that blank lines set apart."""
        groups: list[list[tuple[int, str]]] = [[]]
        for number, line in enumerate(self.lines, 1):
            if line.strip():
                groups[-1].append((number, line))
            else:
                groups.append([])
        return [group for group in groups if group]


@dataclass(frozen=True, slots=True)
class Table:
    path: Path
    header: list[str]
    rows: list[dict[str, Any]]
    """A blank row is an empty dict."""
    places: list[str] = field(repr=False)
    """Where a user finds each row: `line 7`, `row 7`, `entry 7`."""
    keys: list[str] | None = None
    """Each row's key, where the file is a JSON object."""
    is_frame: bool = False
    """Whether the keys are pandas' index, which may be left over from a larger table."""

    def filled_rows(self) -> Iterator[tuple[str, dict[str, Any]]]:
        return ((place, row) for place, row in zip(self.places, self.rows, strict=True) if row)

    def error(self, place: str, cause: object) -> InputError:
        return InputError(f"{self.path}, {place}: {cause}")


Content = Lines | Table
