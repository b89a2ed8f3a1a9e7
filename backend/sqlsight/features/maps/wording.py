"""Alike by wording. Pieces of words match across endings and misspellings, with no model to download."""

from collections.abc import Iterator, Sequence

from sqlsight.features.embedding import Vectors
from sqlsight.features.term_weights import weigh_terms
from sqlsight.features.words import content_words
from sqlsight.progress import Progress

PIECE_LENGTH = 4


def vectors(questions: Sequence[str], progress: Progress) -> Vectors:
    return weigh_terms(questions, _pieces, progress)


def _pieces(question: str) -> Iterator[str]:
    for word in content_words(question):
        padded = f" {word} "
        for start in range(max(1, len(padded) - PIECE_LENGTH + 1)):
            yield padded[start : start + PIECE_LENGTH]
