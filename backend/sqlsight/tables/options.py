"""What a user can say about their tables, where inference is wrong or in doubt."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["category", "number", "date", "boolean", "text", "identifier", "list"]
DateOrder = Literal["day-first", "month-first", "year-first"]
DecimalMark = Literal["point", "comma"]

EVERY_COLUMN = "*"
NONE = "none"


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
