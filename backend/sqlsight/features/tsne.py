"""t-SNE (van der Maaten and Hinton, 2008), with the repulsion of all pairs worked out on a grid.

A step then costs one convolution and one pass over the neighbours. For thousands of points that is several
times quicker than scikit-learn's tree, and it can report progress and be cancelled.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy import fft
from scipy.sparse import coo_array, csr_array, triu

from sqlsight.features.embedding import Vectors, cosines_with
from sqlsight.features.spreading import Points
from sqlsight.progress import Progress

PERPLEXITY = 20
NEIGHBOURS = 3 * PERPLEXITY
FAINTEST = 0.002
"""A neighbour with less than this share of a point's attention is left out."""
GATHERING_STEPS, STEPS = 200, 500
EXAGGERATION = 4
"""At the usual 12, thousands of questions first collapse into a speck."""
NARROWEST = 1e-3
"""Gathered any closer, a small set would end on one point, which nothing could push apart again."""
CELL = 0.4
"""Repulsion is strongest at a distance of 0.58, which the grid has to resolve."""
FEWEST_CELLS, MOST_CELLS = 32, 256
MOST_PAIRED = 600
"""For so few points, all pairs are quicker than the grid."""
COMPARED_AT_ONCE = 500


def t_sne(vectors: Vectors, progress: Progress) -> Points:
    """Of three or more unit vectors."""
    count, pairs = vectors.shape[0], _affinities(vectors)
    one, other = (side.astype(np.intp) for side in pairs.coords)
    edges = np.arange(pairs.nnz)
    # Adds up each point's pulls: those of an edge's two ends are equal and opposite.
    ends = csr_array((np.r_[pairs.data, -pairs.data], (np.r_[one, other], np.r_[edges, edges])))
    ends.resize(count, pairs.nnz)
    points = np.random.default_rng(0).normal(0, 1e-2, (count, 2)).astype(np.float32)
    velocity, gains, rate = np.zeros_like(points), np.ones_like(points), max(count / EXAGGERATION, 50)
    repulsion = _repulsion_of_pairs if count <= MOST_PAIRED else _repulsion_on_grid
    for step in range(STEPS):
        progress("Laying out the map", step, STEPS)
        gathering = step < GATHERING_STEPS and points.std(axis=0).min() > NARROWEST
        exaggeration, momentum = (EXAGGERATION, 0.5) if gathering else (1, 0.8)
        # As complex numbers, both coordinates are fetched at once.
        plane = points.view(np.complex64).ravel()
        apart = plane.take(one) - plane.take(other)
        apart *= 1 / (1 + apart.real**2 + apart.imag**2)
        gradient = exaggeration * (ends @ apart.view(np.float32).reshape(-1, 2)) - repulsion(points)
        gains = np.where(velocity * gradient < 0, gains + 0.2, gains * 0.8).clip(0.01)
        velocity = momentum * velocity - rate * gains * gradient
        points += velocity
    return points.astype(np.float64)


def _affinities(vectors: Vectors) -> coo_array:
    """Of each pair of neighbours, once. Counted both ways, they add up to 1."""
    count, cosines = vectors.shape[0], cosines_with(vectors)
    kept = min(NEIGHBOURS, count - 1)
    near, alike = np.empty((count, kept), np.intp), np.empty((count, kept), np.float32)
    for start in range(0, count, COMPARED_AT_ONCE):
        rows = slice(start, start + COMPARED_AT_ONCE)
        block = cosines(vectors[rows])
        np.fill_diagonal(block[:, rows], -np.inf)
        near[rows] = block.argpartition(-kept, axis=1)[:, -kept:]
        alike[rows] = np.take_along_axis(block, near[rows], axis=1)
    shares = _attention((1 - alike) ** 2, min(PERPLEXITY, count / 3))
    own, column = np.nonzero(shares >= FAINTEST)
    one_way = csr_array((shares[own, column], (own, near[own, column])), shape=(count, count))
    return coo_array(triu(one_way + one_way.T) / (2 * one_way.sum()), dtype=np.float32)


def _attention(squares: NDArray[np.float32], perplexity: float) -> NDArray[np.float32]:
    """Each row as a Gaussian's shares, its width found by bisection to give that perplexity."""
    squares = squares - squares.min(axis=1, keepdims=True)
    log_sharpness = np.zeros((len(squares), 1), np.float32)
    for stride in 8 / 2 ** np.arange(14, dtype=np.float32):
        shares: NDArray[np.float32] = np.exp(-np.exp(log_sharpness) * squares)
        shares /= shares.sum(axis=1, keepdims=True)
        entropy = -(shares * np.log(shares.clip(1e-30))).sum(axis=1, keepdims=True)
        log_sharpness += stride * np.sign(entropy - np.log(perplexity))
    return shares


def _repulsion_of_pairs(points: NDArray[np.float32]) -> NDArray[np.float32]:
    x, y = (axis[:, None] - axis for axis in points.T)
    closeness = 1 / (1 + x * x + y * y)
    np.fill_diagonal(closeness, 0)
    push = closeness * closeness
    return np.asarray(np.column_stack([np.vecdot(push, x), np.vecdot(push, y)]) / closeness.sum())


def _repulsion_on_grid(points: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each point is shared among the four nodes around it, and feels their field in the same shares."""
    offsets = points - points.min(axis=0)
    # In steps of a fifth, so that one grid serves for many steps.
    span = 1.2 ** np.ceil(np.log(max(float(offsets.max()), 1)) / np.log(1.2))
    cells = int(np.clip(span / CELL, FEWEST_CELLS, MOST_CELLS))
    side, cell = fft.next_fast_len(2 * cells + 3, real=True), span / cells
    within, corner = np.modf(offsets / np.float32(cell))
    (right, up), (left, down) = within.T, 1 - within.T
    shares = np.array([left * down, left * up, right * down, right * up])
    nodes = corner.astype(np.intp) @ [side, 1] + np.array([[0], [1], [side], [side + 1]])
    density = np.bincount(nodes.ravel(), shares.ravel(), side**2).astype(np.float32).reshape(side, side)
    fields = fft.irfft2(fft.rfft2(density) * _kernels(side, cell), (side, side)).reshape(3, -1)
    closeness, x, y = (fields.take(nodes, axis=1) * shares).sum(axis=1)
    # A point's closeness to itself is 1, or on the grid a little less.
    return np.asarray(np.column_stack([x, y]) / max(closeness.sum() - len(points), 1))


@lru_cache(2)
def _kernels(side: int, cell: float) -> NDArray[np.complex64]:
    x = (fft.fftfreq(side) * side * cell).astype(np.float32)[:, None]
    closeness = 1 / (1 + x**2 + x.T**2)
    return np.asarray(fft.rfft2(np.array([closeness, x * closeness**2, x.T * closeness**2])))
