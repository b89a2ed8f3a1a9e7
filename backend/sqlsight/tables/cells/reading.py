"""One way to read a column's texts."""

from typing import NamedTuple

import pyarrow as pa


class Reading(NamedTuple):
    convention: str
    """A DecimalMark or a DateOrder; empty where either gives the same."""
    values: pa.Array
    """One for each text; null where it cannot be read this way."""
    notes: list[str]
    is_unlikely: bool = False
    """Such a reading is offered, and taken only if the user chooses it."""
