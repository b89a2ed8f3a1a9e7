"""Metric multidimensional scaling: points in the plane whose distances are near the given ones."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh, orthogonal_procrustes

from sqlsight.features.similarity import Matrix

Points = NDArray[np.float32]

MOMENTUM = 0.85
SETTLED = 1e-5
"""The mean step, in units of distance, below which nothing visible is left to gain."""
CELLS_IN_CACHE = 50_000


def classical_layout(distances: Matrix) -> Points:
    """Torgerson's solution: a start that needs no seed, and no second try."""
    squares = distances.astype(np.float64) ** 2
    products = (squares.mean(axis=0) + squares.mean(axis=1, keepdims=True) - squares.mean() - squares) / 2
    values, axes = eigh(products, subset_by_index=[len(products) - 2, len(products) - 1])
    # An eigenvector's sign is arbitrary, and differs between linear algebra libraries.
    axes *= np.sign(axes[abs(axes).argmax(axis=0), [0, 1]])
    points: Points = (axes * np.sqrt(values.clip(0)))[:, ::-1].astype(np.float32)
    return points


def reduce_stress(distances: Matrix, start: Points, steps: int) -> Points:
    """SMACOF: every point moves, towards where all the others would have it."""
    return _iterate(lambda points: _guttman_transform(distances, points, points), start, steps)


def place(distances: Matrix, landmarks: Points, steps: int) -> Points:
    """Further points, from their distances to landmarks that stay where they are."""
    start, centre = landmarks[distances.argmin(axis=1)], landmarks.mean(axis=0)
    return _iterate(lambda points: centre + _guttman_transform(distances, points, landmarks), start, steps)


def oriented_like(points: Points, model: Points) -> Points:
    """Stress is blind to turning and mirroring; someone watching the map is not."""
    centred, centre = points - points.mean(axis=0), model.mean(axis=0)
    rotation, _ = orthogonal_procrustes(centred, model - centre)
    turned: Points = centred @ rotation + centre
    return turned


def _iterate(improve: Callable[[Points], Points], points: Points, steps: int) -> Points:
    """Nesterov's momentum gets as far as plain steps do, in several times fewer."""
    ahead = points
    for _ in range(steps):
        previous, points = points, improve(ahead)
        if abs(points - previous).mean() < SETTLED:
            break
        ahead = points + np.float32(MOMENTUM) * (points - previous)
    return points


def _guttman_transform(distances: Matrix, points: Points, others: Points) -> Points:
    """For each point, the mean of its directions from the others, each scaled to the wanted distance."""
    moved = np.empty_like(points)
    other_x, other_y = np.ascontiguousarray(others.T)
    height = max(1, CELLS_IN_CACHE // len(others))
    for top in range(0, len(points), height):
        rows = slice(top, top + height)
        dx, dy = points[rows, :1] - other_x, points[rows, 1:] - other_y
        scale = dx * dx
        scale += dy * dy
        scale += 1e-12  # points that coincide have no direction, and add nothing
        np.divide(distances[rows], np.sqrt(scale, out=scale), out=scale)
        moved[rows, 0], moved[rows, 1] = np.vecdot(scale, dx), np.vecdot(scale, dy)
    return moved / np.float32(len(others))
