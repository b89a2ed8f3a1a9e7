import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sqlsight.features import similarity as similarity_module
from sqlsight.features.question_features import QuestionFeatures
from sqlsight.features.similarity import QuestionSet, Weights, similarity
from tests.features.plain_similarity import plain_similarity

TERMS = [Weights(*shares) for shares in np.eye(4).tolist()]


def features_of(sentences, depths, vectors):
    return QuestionFeatures(
        rows=np.arange(len(sentences)),
        words=np.concatenate(sentences),
        word_starts=np.cumsum([0, *map(len, sentences)]),
        vectors=np.float32(vectors / np.linalg.norm(vectors, axis=1, keepdims=True)),
        role_depths=np.uint8(depths),
    )


def matrix(features, weights):
    everything = QuestionSet(features, features.rows)
    return similarity(everything, everything, weights)


def plain_matrix(features, rows, columns, weights):
    return [[plain_similarity(features, row, column, weights) for column in columns] for row in rows]


def test_the_matrix_equals_the_per_pair_version(features):
    rows = range(0, len(features.rows), 2)
    expected = plain_matrix(features, rows, rows, Weights())
    np.testing.assert_allclose(matrix(features, Weights())[::2, ::2], expected, atol=1e-5)


question = st.tuples(
    st.lists(st.integers(0, 7), min_size=1, max_size=6),
    st.tuples(st.just(1), *[st.sampled_from([0, 1, 2, 3, 255])] * 3),
)


@given(st.lists(question, min_size=1, max_size=4), st.lists(question, min_size=1, max_size=4))
def test_each_term_equals_the_per_pair_version_between_any_two_sets(first, second):
    features = features_of(*zip(*first, *second, strict=True), np.random.default_rng(0).normal(size=(8, 3)))
    rows, columns = np.split(features.rows, [len(first)])
    for term in TERMS:
        found = similarity(QuestionSet(features, rows), QuestionSet(features, columns), term)
        np.testing.assert_allclose(found, plain_matrix(features, rows, columns, term), atol=1e-5)


def test_a_worked_example():
    features = features_of([[0, 0, 1], [0, 2]], [[1, 2, 0], [1, 3, 2]], np.array([[1, 0], [0, 1], [3, 4]]))
    meaning, structure = ((1 + 1 + 0.8) / 3 + (1 + 0.8) / 2) / 2, (1 + 0.8 + 0) / 3
    assert [matrix(features, term)[0, 1] for term in TERMS] == pytest.approx([meaning, structure, 0.4, 0.8])


def test_a_large_vocabulary_is_compared_in_pieces(features, monkeypatch):
    whole = matrix(features, Weights())
    monkeypatch.setattr(similarity_module, "COSINES_AT_ONCE", 500)
    np.testing.assert_allclose(matrix(features, Weights()), whole, atol=1e-6)


def test_only_the_proportions_of_the_weights_matter(features):
    np.testing.assert_allclose(matrix(features, Weights(4, 4, 1, 1)), matrix(features, Weights()), atol=1e-6)
    np.testing.assert_array_equal(
        matrix(features, Weights(0, 0, 0, 0)), matrix(features, Weights(1, 1, 1, 1))
    )
