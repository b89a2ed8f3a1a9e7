"""Keeps points from hiding each other. Questions that share a place become a disc around it."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

Points = NDArray[np.float64]
Rows = NDArray[np.integer]

SPACING = 0.3
"""As a share of what it would be, were the points spread evenly over the map."""
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
SEED_STEP = 0.6
"""Seed n of a sunflower lies this many spacings, times √n, from the middle."""
STEPS, NEIGHBOURS = 40, 6


def spacing_for(points: Points, count: int) -> float:
    return float(SPACING * (np.ptp(points, axis=0).max() or 1) / np.sqrt(count))


def fan_out(centres: Points, rows: Rows, spacing: float) -> Points:
    """A point for each entry of `rows`, set around its centre like the seeds of a sunflower."""
    return np.asarray(centres[rows] + spacing * _seeds(rows))


def make_room(centres: Points, rows: Rows, spacing: float) -> Points:
    """Pushes overlapping discs apart, the smaller the further."""
    count, sizes, seeds = len(centres), np.bincount(rows), spacing * _seeds(rows)
    radii = spacing * np.where(sizes > 1, 0.5 + SEED_STEP * np.sqrt(sizes - 0.5), 0.5)
    centres = centres.copy()
    for _ in range(STEPS):
        # Discs are found to overlap by their points, which takes the same time whatever their sizes.
        points = centres[rows] + seeds
        _, near = KDTree(points).query(points, NEIGHBOURS + 1, distance_upper_bound=spacing)
        own, column = np.nonzero(near < len(points))
        a, b = np.divmod(np.unique(rows[own].astype(np.int64) * count + rows[near[own, column]]), count)
        apart = centres[a] - centres[b]
        gaps = np.hypot(*apart.T)
        push = (radii[a] + radii[b] - gaps).clip(0) * sizes[b] / (sizes[a] + sizes[b])
        np.add.at(centres, a, apart * (push / gaps.clip(1e-12))[:, None])
    return centres


def _seeds(rows: Rows) -> Points:
    order = np.argsort(rows, kind="stable")
    ranks = np.empty(len(rows))
    ranks[order] = np.arange(len(rows)) - np.searchsorted(rows[order], rows[order])
    distances = SEED_STEP * np.sqrt(ranks + 0.5) * (np.bincount(rows)[rows] > 1)
    angles = GOLDEN_ANGLE * ranks
    return np.column_stack([distances * np.cos(angles), distances * np.sin(angles)])
