"""What the command line, the Python call and the web form can ask of a checklist."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["category", "number", "date", "boolean", "text", "identifier", "list"]
DateOrder = Literal["day-first", "month-first"]
DecimalMark = Literal["point", "comma"]

EVERY_COLUMN = "*"
NONE = "none"
MAX_SIZE = 100_000


@dataclass(frozen=True, slots=True)
class Corrections:
    """Overrules what is inferred. A column is named `table.column`, or `column` for each of that name."""

    kinds: Mapping[str, str] = field(default_factory=dict)
    dates: Mapping[str, str] = field(default_factory=dict)
    """A DateOrder by column, or under `*` for every column whose values leave it open."""
    decimals: Mapping[str, str] = field(default_factory=dict)
    """A DecimalMark, in the same way."""
    keys: Mapping[str, str] = field(default_factory=dict)
    """By table: the column that identifies its rows, or `none`."""
    links: Mapping[str, str] = field(default_factory=dict)
    """By column: the `table.column` that it refers to, or `none`."""


@dataclass(frozen=True, slots=True)
class ChecklistOptions:
    seed: int = 0
    size: int = 200
    """The number of tests, where the data allows that many."""
    categories: Sequence[str] = ()
    """Empty means all."""
    budget: int | None = None
    """The most cells that a database may hold, for models that read the tables themselves."""
    corrections: Corrections = field(default_factory=Corrections)
