import numpy as np
import pytest

from sqlsight.features.tsne import t_sne
from sqlsight.progress import silent


@pytest.mark.parametrize("count", [10, 60, 200])
def test_questions_without_clear_clusters_still_spread_both_ways(count):
    vectors = np.random.default_rng(0).random((count, 30), np.float32) ** 4
    points = t_sne(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), silent)
    assert np.linalg.eigvalsh(np.cov(points.T)).min() > 0.1
