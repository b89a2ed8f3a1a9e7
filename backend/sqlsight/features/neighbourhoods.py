"""A layout that keeps each question beside those most like it, and lets long distances go."""

import numpy as np
from numpy.typing import NDArray

from sqlsight.features.embedding import Embedding, Vectors, cosines_with
from sqlsight.features.spreading import Points, fan_out, make_room, spacing_for
from sqlsight.features.tsne import t_sne
from sqlsight.progress import Progress, silent

LANDMARKS = 8000
PLACED_AT_ONCE = 1000


def lay_out(embedding: Embedding, progress: Progress = silent) -> Points:
    """An (x, y) for each question."""
    vectors, rows = embedding.vectors, embedding.rows
    order = np.random.default_rng(0).permutation(vectors.shape[0])
    chosen, others = order[:LANDMARKS], order[LANDMARKS:]
    progress("Laying out the map", 0, None)
    centres = np.empty((len(order), 2))
    centres[chosen] = _landmark_places(vectors[chosen], progress)
    if len(others):
        centres[others] = _place(vectors[others], vectors[chosen], centres[chosen], progress)
    spacing = spacing_for(centres[chosen], len(rows))
    return fan_out(make_room(centres, rows, spacing), rows, spacing)


def _landmark_places(vectors: Vectors, progress: Progress) -> Points:
    count = vectors.shape[0]
    if count < 3:
        return np.eye(2)[:count]
    points = t_sne(vectors, progress)
    points -= points.mean(axis=0)
    # Turned so that its longer side lies across the screen.
    _, axes = np.linalg.eigh(points.T @ points)
    return np.asarray(points @ axes[:, ::-1])


def _place(vectors: Vectors, landmarks: Vectors, places: Points, progress: Progress) -> Points:
    """Beside the most alike landmark. Those that differ from it in the same way lie to the same side."""
    count, cosines = vectors.shape[0], cosines_with(landmarks)
    nearest: NDArray[np.intp] = np.empty(count, np.intp)
    for start in range(0, count, PLACED_AT_ONCE):
        progress("Placing the questions", start, count)
        block = slice(start, start + PLACED_AT_ONCE)
        nearest[block] = cosines(vectors[block]).argmax(axis=1)
    plane = np.random.default_rng(0).standard_normal((vectors.shape[1], 2))
    sides = vectors @ plane - (landmarks @ plane)[nearest]
    # A landmark with more followers needs more room for them.
    reach = spacing_for(places, count) * np.sqrt(np.bincount(nearest))[nearest, None] / 2
    return np.asarray(places[nearest] + reach * sides)
