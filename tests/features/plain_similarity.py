"""Equations 1-9 as the paper prints them, for one pair of questions at a time."""

from collections import Counter

import numpy as np


def plain_similarity(features, first, second, weights):
    a, b = features.words_of(features.rows[[first, second]])

    def cosine(x, y):
        u, v = features.vectors[x], features.vectors[y]
        return float(u @ v / (np.linalg.norm(u) * np.linalg.norm(v)))

    cosines = [[cosine(x, y) for y in b] for x in a]
    meaning = (sum(map(max, cosines)) / len(a) + sum(map(max, zip(*cosines, strict=True))) / len(b)) / 2

    depths = zip(*features.role_depths[features.rows[[first, second]]].tolist(), strict=True)
    per_role = [1 - abs((x - y) / (x + y)) if x and y else 0 for x, y in depths if x or y]
    structure = sum(per_role) / len(per_role)

    words = 2 * (Counter(a) & Counter(b)).total() / (len(a) + len(b))
    length = 1 - abs((len(a) - len(b)) / (len(a) + len(b)))
    return (
        weights.meaning * meaning
        + weights.structure * structure
        + weights.words * words
        + weights.length * length
    )
