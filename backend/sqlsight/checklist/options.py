"""What the command line, the Python call and the web form can ask of a checklist."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlsight.tables.options import Corrections

MAX_SIZE = 100_000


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
