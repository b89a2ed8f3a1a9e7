import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold import smacof

from sqlsight.features import mds, projection
from sqlsight.features.projection import project
from sqlsight.features.question_types import question_type
from sqlsight.features.similarity import QuestionSet, Weights, similarity


def distances_of(features, weights):
    everything = QuestionSet(features, features.rows)
    return squareform(1 - similarity(everything, everything, weights), checks=False).astype(float)


def stress(points, distances):
    return ((pdist(points) - distances) ** 2).sum()


@pytest.fixture
def few_landmarks(monkeypatch):
    monkeypatch.setattr(projection, "MOST_COMPARED_IN_FULL", 60)
    monkeypatch.setattr(projection, "LANDMARKS", 60)
    monkeypatch.setattr(projection, "PLACED_AT_ONCE", 25)


def test_points_from_a_plane_are_recovered():
    points = np.random.default_rng(0).random((60, 2), np.float32)
    distances = np.float32(squareform(pdist(points)))
    landmarks = mds.reduce_stress(distances[:40, :40], mds.classical_layout(distances[:40, :40]), 100)
    found = np.vstack([landmarks, mds.place(distances[40:, :40], landmarks, 100)])
    np.testing.assert_allclose(mds.oriented_like(found, points), points, atol=2e-3)


def test_stress_is_within_five_percent_of_scikit_learns(features):
    distances = distances_of(features, Weights())
    theirs, _ = smacof(squareform(distances), n_init=4, random_state=0)
    assert stress(project(features), distances) <= 1.05 * stress(theirs, distances)


def test_neighbours_are_mostly_questions_of_one_type(questions, features):
    types = np.array([question_type(question) for question in questions])
    nearest = squareform(pdist(project(features))).argsort(axis=1)[:, 1]
    assert (types[nearest] == types).mean() > 0.9


@pytest.mark.parametrize("weights", [Weights(0.6, 0.2, 0.1, 0.1), Weights(0.1, 0.9, 0, 0)])
@pytest.mark.parametrize("turn", [[[1, 0], [0, 1]], [[0, 1], [1, 0]], [[-1, 0], [0, -1]]])
def test_other_weights_adjust_the_start_without_turning_it(features, weights, turn):
    start = project(features) @ turn
    given = start.copy()
    moved, distances = project(features, weights, start=start), distances_of(features, weights)
    assert stress(moved, distances) < stress(start, distances)
    assert stress(moved, distances) <= 1.1 * stress(project(features, weights), distances)
    assert min(np.corrcoef(moved[:, axis], start[:, axis])[0, 1] for axis in (0, 1)) > 0.8
    np.testing.assert_array_equal(start, given)


def test_landmarks_give_nearly_the_full_maps_stress(features, request):
    distances, full = distances_of(features, Weights()), project(features)
    request.getfixturevalue("few_landmarks")
    assert stress(full, distances) < stress(project(features), distances) < 1.25 * stress(full, distances)


@pytest.mark.usefixtures("few_landmarks")
def test_the_same_weights_leave_a_landmark_map_where_it_is(features):
    start = project(features)
    assert abs(project(features, start=start) - start).mean() < 1e-3


def test_many_questions_never_need_a_matrix_of_all_pairs(features):
    copies = 15_000 // features.row_count
    lengths = np.tile(np.diff(features.word_starts), copies)
    many = replace(
        features,
        rows=np.arange(len(lengths)),
        words=np.random.default_rng(0).permutation(np.tile(features.words, copies)),
        word_starts=np.cumsum([0, *lengths]),
        role_depths=np.tile(features.role_depths, (copies, 1)),
    )
    tracemalloc.start()
    try:
        points = project(many)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert np.isfinite(points).all()
    assert peak < len(lengths) ** 2 / 4
