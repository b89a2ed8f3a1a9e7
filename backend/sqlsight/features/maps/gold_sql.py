"""Alike by the shape of the gold SQL."""

from collections.abc import Iterator, Sequence

from sqlsight.features.embedding import Vectors
from sqlsight.features.sql_shape import shape
from sqlsight.features.term_weights import weigh_terms
from sqlsight.progress import Progress

LONGEST_RUN = 3


def vectors(golds: Sequence[str], progress: Progress) -> Vectors:
    return weigh_terms(golds, _runs, progress)


def _runs(sql: str) -> Iterator[str]:
    words = shape(sql)
    for length in range(1, LONGEST_RUN + 1):
        for start in range(len(words) - length + 1):
            yield " ".join(words[start : start + length])
