"""Questions as unit vectors, whose cosine is their similarity."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, issparse

Vectors = Any
"""A row for each text: a NumPy array, or a SciPy sparse matrix."""
COMMON = 0.05
"""A term that this share of the texts have is quicker to multiply as a dense column."""


def cosines_with(others: Vectors) -> Callable[[Vectors], NDArray[np.float32]]:
    """What it returns gives a row for each vector, with a column for each of `others`."""
    if not issparse(others):
        return lambda vectors: np.asarray(vectors @ others.T)
    common = np.bincount(others.indices, minlength=others.shape[1]) > COMMON * others.shape[0]
    dense, sparse = others[:, common].T.toarray(), others[:, ~common].T.tocsr()
    return lambda vectors: np.asarray(
        vectors[:, common].toarray() @ dense + (vectors[:, ~common] @ sparse).toarray()
    )


@dataclass(frozen=True, eq=False)
class Embedding:
    vectors: Vectors
    """No two are the same."""
    rows: NDArray[np.intp]
    """Each question's vector."""

    @classmethod
    def of(cls, vectors: Vectors, rows: Sequence[int]) -> Self:
        """Merges equal vectors, which it knows by their equal shadows on a random line."""
        shadows = vectors @ np.random.default_rng(0).standard_normal(vectors.shape[1])
        _, kept, merged = np.unique(shadows, return_index=True, return_inverse=True)
        return cls(vectors[kept], merged[rows])

    def similarity_to(self, question: int) -> NDArray[np.float32]:
        """Of every question."""
        return cosines_with(self.vectors[[self.rows[question]]])(self.vectors).take(self.rows)

    def to_bytes(self) -> bytes:
        file, vectors = io.BytesIO(), self.vectors
        if issparse(vectors):
            np.savez(file, rows=self.rows, data=vectors.data, indices=vectors.indices, indptr=vectors.indptr)
        else:
            np.savez(file, rows=self.rows, dense=vectors.astype(np.float16))
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            if "dense" in arrays:
                return cls(arrays["dense"].astype(np.float32), arrays["rows"])
            return cls(csr_array((arrays["data"], arrays["indices"], arrays["indptr"])), arrays["rows"])
