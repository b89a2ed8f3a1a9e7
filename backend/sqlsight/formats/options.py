"""What a user can say about their files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, slots=True)
class ReadOptions:
    databases: Path | None = None
    """A folder, a zip or one database file. None looks beside the dataset."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """Role to column name, for columns that are not recognised."""
    subset: bool = False
    """Whether a run may leave questions out."""
    lite: bool = False
    """DataBench Lite: the 20-row tables, and the answers over them."""
