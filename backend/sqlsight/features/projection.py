"""The question map: a point for each question, with similar questions close together."""

import numpy as np
from numpy.typing import NDArray

from sqlsight.features import mds
from sqlsight.features.question_features import Indexes, QuestionFeatures
from sqlsight.features.similarity import Matrix, QuestionSet, Weights, similarity

MOST_COMPARED_IN_FULL = 2000
LANDMARKS = 500
PLACED_AT_ONCE = 2000
STEPS, STEPS_FROM_A_START, STEPS_TO_PLACE = 200, 40, 20

DEFAULT_WEIGHTS = Weights()


def project(
    features: QuestionFeatures,
    weights: Weights = DEFAULT_WEIGHTS,
    *,
    start: NDArray[np.floating] | None = None,
) -> NDArray[np.float64]:
    """An (x, y) for each question. Given an earlier map as `start`, it adjusts that one, and is quicker."""
    if features.row_count < 2:
        return np.zeros((len(features.rows), 2))
    chosen = _choose_landmarks(features.row_count)
    landmarks = QuestionSet(features, chosen)
    distances = _distances(landmarks, landmarks, weights)
    points = np.empty((features.row_count, 2), np.float32)
    if start is None:
        layout = mds.reduce_stress(distances, mds.classical_layout(distances), STEPS)
    else:
        points[features.rows] = start
        layout = mds.reduce_stress(distances, points[chosen], STEPS_FROM_A_START)
        layout = mds.oriented_like(layout, points[chosen])
    points[chosen] = layout

    others = np.setdiff1d(np.arange(features.row_count), chosen)
    for first in range(0, len(others), PLACED_AT_ONCE):
        rows = others[first : first + PLACED_AT_ONCE]
        distances = _distances(QuestionSet(features, rows), landmarks, weights)
        points[rows] = mds.place(distances, layout, STEPS_TO_PLACE)
    return points[features.rows].astype(np.float64)


def _choose_landmarks(count: int) -> Indexes:
    """A random sample follows the crowd, as stress does; far-apart points would follow the outliers."""
    if count <= MOST_COMPARED_IN_FULL:
        return np.arange(count)
    return np.random.default_rng(0).choice(count, LANDMARKS, replace=False)


def _distances(a: QuestionSet, b: QuestionSet, weights: Weights) -> Matrix:
    return (1 - similarity(a, b, weights)).clip(0)
