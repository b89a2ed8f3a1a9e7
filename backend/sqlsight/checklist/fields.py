"""Columns as tests see them: how each is written and spoken, and what may be asked about it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from sqlsight.checklist.english import after_aggregate, in_quotes, is_singular_noun, series, spoken_names
from sqlsight.sql.quoting import Value, identifier, survives_as_literal
from sqlsight.tables.encoded import Column, Indexes, Link, Mask, Table, every, look_up, matches
from sqlsight.tables.names import lower_words

_LONGEST_VALUE = 60
_SHORT_NUMBER = re.compile(r"-?\d{1,12}\.\d{1,4}")
# Past this, a sum may overflow, and an integer is no longer the float that an average is compared with.
_LARGEST_MEASURE = 10**15
_POSITIONS = {"rank", "ranking", "latitude", "longitude", "lat", "lon", "lng", "date", "timestamp"}
_CALENDAR = {"year", "month", "day", "hour", "yr", "mo", "dy"}
_LEVELS = {
    "age",
    "rating",
    "rate",
    "ratio",
    "percent",
    "percentage",
    "average",
    "avg",
    "level",
    "temperature",
}


@dataclass(eq=False)
class Field:
    column: Column
    sql: str
    words: str
    owner: str = "the"
    """What comes before its words: `the`, or `its stadium's` across a join."""

    @property
    def kind(self) -> str:
        return self.column.kind

    @property
    def codes(self) -> Indexes:
        return self.column.codes

    @property
    def the(self) -> str:
        return self.words if self.owner == "the" and self.is_bare else f"{self.owner} {self.words}"

    @property
    def noun(self) -> str:
        """Fit to follow `each` or `which`."""
        return f"value of {self.words}" if self.is_bare else self.words

    @property
    def quantity(self) -> str:
        """Fit to follow `the average`."""
        return after_aggregate(self.noun, self.column.name)

    @cached_property
    def is_bare(self) -> bool:
        """Whether `the` would be wrong before it, as in "the survived" or "the days late is"."""
        return self.kind == "boolean" or not is_singular_noun(self.words)

    @cached_property
    def varies(self) -> bool:
        return len(self.column.values) > 1

    @cached_property
    def is_group(self) -> bool:
        return self.kind in ("category", "boolean") and self.varies

    @cached_property
    def is_label(self) -> bool:
        """Something that a person would ask for by name."""
        return self.varies and self.kind != "list" and self.column.mean_bytes <= _LONGEST_VALUE

    @cached_property
    def is_measure(self) -> bool:
        if self.kind != "number" or not self.varies:
            return False
        largest = max(abs(self.column.value(0)), abs(self.column.value(-1)))
        return bool(largest < _LARGEST_MEASURE and largest * self.column.filled < 2**62)

    @cached_property
    def is_amount(self) -> bool:
        """A measure whose average means something, which that of years or ranks does not."""
        words = lower_words(self.column.name)
        if not self.is_measure or _POSITIONS & {*words} or (len(words) == 1 and words[0] in _CALENDAR):
            return False
        return not (self.column.is_integer and 1500 <= self.column.value(0) <= self.column.value(-1) <= 2100)

    @cached_property
    def is_additive(self) -> bool:
        return self.is_amount and not _LEVELS & {*lower_words(self.column.name)}

    @cached_property
    def is_sortable(self) -> bool:
        """Whether a person would sort it as SQLite does."""
        values = self.column.values
        if not self.is_label or self.kind in ("boolean", "category"):
            return False
        if not self.column.is_text:
            return True
        if self.kind == "date" or every(matches(values, r"[0-9A-Z\-]+")):
            spelling = pc.replace_substring_regex(values, "[0-9A-SU-Z]", "0")
            return len(pc.unique(spelling)) == 1
        if not every(matches(values, r"[A-Za-z][A-Za-z ]*")):
            return False
        letters = pc.ascii_lower(pc.replace_substring(values, " ", ""))
        return every(pc.less(letters[:-1], letters[1:]))

    @cached_property
    def numbers(self) -> NDArray[np.float64]:
        """The distinct values of a measure."""
        return np.asarray(self.column.values, np.float64)

    @cached_property
    def mean(self) -> float:
        return float((self.numbers * self.column.counts).sum() / self.column.filled)

    def rows_with(self, chosen: Any) -> Mask:
        """From a flag for each distinct value."""
        return np.append(np.asarray(chosen, np.bool_), False)[self.codes]

    def sayable(self, code: int) -> Value | None:
        """The value, if a question can quote it and a model can copy it."""
        value: Value = self.column.value(code)
        if isinstance(value, float):
            if not (_SHORT_NUMBER.fullmatch(repr(value)) and survives_as_literal(value)):
                return None
            return int(value) if value.is_integer() else value
        if isinstance(value, str):
            is_plain = value.isprintable() and value == value.strip() and "```" not in value
            return value if is_plain and 0 < len(value) <= _LONGEST_VALUE else None
        return value

    def spoken(self, value: Value) -> str:
        if self.column.spelt_true and self.kind == "boolean":
            return "true" if value else "false"
        return in_quotes(value) if isinstance(value, str) else str(value)

    def qualified(self, table: Table) -> Self:
        return replace(self, sql=f"{identifier(table.name)}.{self.sql}")

    def seen_from(self, link: Link, owner: str) -> "Field":
        """A parent's column, with a cell for each row of the child."""
        column = replace(self.column, codes=look_up(self.codes, link.parent_rows))
        return Field(column, f"{identifier(link.parent.name)}.{self.sql}", self.words, owner)


def fields_of(table: Table) -> list[Field]:
    names = [column.name for column in table.columns]
    return list(map(Field, table.columns, map(identifier, names), spoken_names(names)))


def spoken_list(fields: list[Field]) -> str:
    listing = f"the {series([field.words for field in fields])}"
    if any(field.is_bare for field in fields):
        return f"{listing} {'columns' if fields[1:] else 'column'}"
    return listing
