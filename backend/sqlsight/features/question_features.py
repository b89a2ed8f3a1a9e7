"""Everything that similarity needs to know about a dataset's questions, as arrays."""

import io
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

Indexes = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class QuestionFeatures:
    """Questions with the same text share a row. The field names are the stored format."""

    rows: NDArray[np.int32]
    """Each question's row."""
    words: NDArray[np.int32]
    """The word numbers of every row, one row after another."""
    word_starts: NDArray[np.int32]
    """Where each row's words start, and where the last one's end."""
    vectors: NDArray[np.float32]
    """A unit vector for each word number."""
    role_depths: NDArray[np.uint8]
    """Rows by roles, with 0 where the question lacks the role."""

    @property
    def row_count(self) -> int:
        return len(self.role_depths)

    def words_of(self, rows: Iterable[int]) -> list[NDArray[np.int32]]:
        return [self.words[self.word_starts[row] : self.word_starts[row + 1]] for row in rows]

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        np.savez_compressed(file, **{field.name: getattr(self, field.name) for field in fields(self)})
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            return cls(**arrays)
