"""MAVIDSQL's equations 1-9, for every pair from two sets of questions at once."""

from dataclasses import astuple, dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from sqlsight.features.question_features import Indexes, QuestionFeatures

Matrix = NDArray[np.float32]

COSINES_AT_ONCE = 16_000_000


@dataclass(frozen=True, slots=True)
class Weights:
    """Only their proportions matter. All zero counts as all equal."""

    meaning: float = 0.4
    structure: float = 0.4
    words: float = 0.1
    length: float = 0.1


class QuestionSet:
    """Some rows of the features, over just the words that they use."""

    def __init__(self, features: QuestionFeatures, rows: Indexes) -> None:
        sentences = features.words_of(rows)
        self.lengths = np.array([len(words) for words in sentences])
        self.vocabulary, words = np.unique(np.concatenate(sentences), return_inverse=True)
        self.sentences = np.split(words, self.lengths.cumsum()[:-1])
        questions = np.repeat(np.arange(len(rows)), self.lengths)
        self.word_counts = csr_array((np.ones(len(words), np.float32), (questions, words)))
        self.vectors = features.vectors[self.vocabulary]
        self.role_depths = features.role_depths[rows]


def similarity(a: QuestionSet, b: QuestionSet, weights: Weights) -> Matrix:
    """Equation 9, with a row for each question of `a` and a column for each of `b`."""
    shares = astuple(weights) if any(astuple(weights)) else (1, 1, 1, 1)
    total = np.zeros((len(a.lengths), len(b.lengths)), np.float32)
    for share, term in zip(shares, (_meaning, _structure, _common_words, _length), strict=True):
        if share:
            total += share / sum(shares) * term(a, b)
    return total


def _meaning(a: QuestionSet, b: QuestionSet) -> Matrix:
    """Equations 1-4: how well each word is matched in the other question, both ways."""
    a_in_b = _mean_best_match(a, b)
    b_in_a = a_in_b if a is b else _mean_best_match(b, a)
    return (a_in_b + b_in_a.T) / 2


def _mean_best_match(a: QuestionSet, b: QuestionSet) -> Matrix:
    """A word's best match in a question is found once, however many questions use that word."""
    totals = np.zeros((len(a.lengths), len(b.lengths)), np.float32)
    width = max(1, COSINES_AT_ONCE // len(b.vocabulary))
    for first in range(0, len(a.vocabulary), width):
        words = slice(first, first + width)
        cosines = b.vectors @ a.vectors[words].T
        best = np.stack([cosines[sentence].max(axis=0) for sentence in b.sentences], axis=1)
        totals += a.word_counts[:, words] @ best
    return totals / a.lengths.astype(np.float32)[:, None]


def _structure(a: QuestionSet, b: QuestionSet) -> Matrix:
    """Equations 5-6, averaged over the roles that either question has."""
    questions, roles = a.role_depths.nonzero()
    # Few (role, depth) pairs occur, so each is compared with `b` once, and questions add up theirs.
    pairs, pair_numbers = np.unique(roles * 256 + a.role_depths[questions, roles], return_inverse=True)
    has_pair = csr_array((np.ones(len(questions), np.float32), (questions, pair_numbers)))
    depths_in_b = b.role_depths.T[pairs // 256]
    closeness = has_pair @ _closeness((pairs % 256)[:, None], depths_in_b)
    only_in_a = has_pair @ (depths_in_b == 0).astype(np.float32)
    average: Matrix = closeness / (only_in_a + (b.role_depths > 0).sum(axis=1, dtype=np.float32))
    return average


def _common_words(a: QuestionSet, b: QuestionSet) -> Matrix:
    """Equation 7. A repeated word is shared as often as both questions have it."""
    _, in_a, in_b = np.intersect1d(a.vocabulary, b.vocabulary, assume_unique=True, return_indices=True)
    entries = a.word_counts[:, in_a].tocoo()
    # As with roles: each (word, count) pair is compared with `b` once.
    longest = a.lengths.max() + 1
    pairs, pair_numbers = np.unique(entries.col * longest + entries.data.astype(int), return_inverse=True)
    has_pair = csr_array(
        (np.ones(entries.nnz, np.float32), (entries.row, pair_numbers)), shape=(len(a.lengths), len(pairs))
    )
    counts_in_b = b.word_counts.T.tocsr()[in_b[pairs // longest]].toarray()
    shared = has_pair @ np.minimum(counts_in_b, (pairs % longest)[:, None], dtype=np.float32)
    proportion: Matrix = 2 * shared / np.add.outer(a.lengths, b.lengths, dtype=np.float32)
    return proportion


def _length(a: QuestionSet, b: QuestionSet) -> Matrix:
    """Equation 8."""
    return _closeness(a.lengths[:, None], b.lengths)


def _closeness(x: NDArray[np.integer], y: NDArray[np.integer]) -> Matrix:
    """The shape that equations 6 and 8 share: 1 when equal, 0 when one is 0."""
    first, second = x.astype(np.float32), y.astype(np.float32)
    return 1 - abs(first - second) / (first + second)
