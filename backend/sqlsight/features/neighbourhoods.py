"""A layout that keeps each question beside those most like it, and lets long distances go."""

import numpy as np
from numpy.typing import NDArray
from sklearn import config_context
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE
from threadpoolctl import threadpool_limits

from sqlsight.features.embedding import Embedding, Vectors, cosines
from sqlsight.features.spreading import Points, fan_out, make_room, spacing_for
from sqlsight.progress import Progress, silent

LANDMARKS = 8000
PLACED_AT_ONCE = 1000
PERPLEXITY = 20
STEPS = 500
EXAGGERATION = 4
"""At the usual 12, thousands of questions first collapse into a speck, where each step is very slow."""
ANGLE = 0.8
"""How coarsely distant points are lumped together. The usual 0.5 is slower, for hardly a better map."""
MEGABYTES_OF_DISTANCES = 64


def lay_out(embedding: Embedding, progress: Progress = silent) -> Points:
    """An (x, y) for each question."""
    vectors, rows = embedding.vectors, embedding.rows
    order = np.random.default_rng(0).permutation(vectors.shape[0])
    chosen, others = order[:LANDMARKS], order[LANDMARKS:]
    progress("Laying out the map", 0, None)
    centres = np.empty((len(order), 2))
    centres[chosen] = _t_sne(vectors[chosen])
    if len(others):
        centres[others] = _place(vectors[others], vectors[chosen], centres[chosen], progress)
    spacing = spacing_for(centres[chosen], len(rows))
    return fan_out(make_room(centres, rows, spacing), rows, spacing)


def _t_sne(vectors: Vectors) -> Points:
    count = vectors.shape[0]
    if count < 3:
        return np.eye(2)[:count]
    t_sne = TSNE(
        perplexity=min(PERPLEXITY, count / 3),
        max_iter=STEPS,
        early_exaggeration=EXAGGERATION,
        angle=ANGLE,
        metric="cosine",
        init="random",
        random_state=0,
    )
    # Threads would add their sums in a different order each time, and so give a different map.
    with threadpool_limits(1), config_context(working_memory=MEGABYTES_OF_DISTANCES):
        points = t_sne.fit_transform(vectors).astype(np.float64)
    # Turned so that its longer side lies across the screen.
    return np.asarray(PCA().fit_transform(points))


def _place(vectors: Vectors, landmarks: Vectors, places: Points, progress: Progress) -> Points:
    """Beside the most alike landmark. Those that differ from it in the same way lie to the same side."""
    count = vectors.shape[0]
    nearest: NDArray[np.intp] = np.empty(count, np.intp)
    for start in range(0, count, PLACED_AT_ONCE):
        progress("Placing the questions", start, count)
        block = slice(start, start + PLACED_AT_ONCE)
        nearest[block] = cosines(vectors[block], landmarks).argmax(axis=1)
    plane = np.random.default_rng(0).standard_normal((vectors.shape[1], 2))
    sides = vectors @ plane - (landmarks @ plane)[nearest]
    # A landmark with more followers needs more room for them.
    reach = spacing_for(places, count) * np.sqrt(np.bincount(nearest))[nearest, None] / 2
    return np.asarray(places[nearest] + reach * sides)
