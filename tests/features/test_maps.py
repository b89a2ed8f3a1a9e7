from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import KDTree
from sklearn.feature_extraction.text import TfidfVectorizer

from sqlsight.features import neighbourhoods, tsne
from sqlsight.features.clusters import find_clusters
from sqlsight.features.embedding import Embedding, cosines_with
from sqlsight.features.maps import MAPS, embed
from sqlsight.features.neighbourhoods import lay_out
from sqlsight.features.spreading import fan_out, make_room
from sqlsight.features.sql_shape import shape
from sqlsight.features.term_weights import weigh_terms
from sqlsight.progress import silent
from sqlsight.records import Question
from tests.features.paraphrases import paraphrases_found, spider_questions

SUBJECTS = ["ferry", "orchard", "painting", "turbine", "glacier", "violin"]
PHRASINGS = ["What is the {} of each {}?", "List the {} for a {}.", "Which {} does the {} have?"]
TRAITS = ["name", "age", "size", "owner", "price"]


def asked(*texts):
    return [Question(text, ("SELECT 1",), "db") for text in texts]


QUESTIONS = asked(
    *(phrasing.format(trait, subject) for subject in SUBJECTS for trait in TRAITS for phrasing in PHRASINGS)
)
SUBJECT_OF = np.repeat(SUBJECTS, len(TRAITS) * len(PHRASINGS))


def nearest_other(points):
    distances, near = KDTree(points).query(points, 2)
    return distances[:, 1], near[:, 1]


@pytest.mark.parametrize(("file", "part"), [("dev.json", slice(None)), ("train_spider.json", slice(1000))])
def test_wording_alone_puts_paraphrases_side_by_side(benchmark_data, file, part):
    questions = spider_questions(benchmark_data / "spider" / file)[part]
    points = lay_out(embed("wording", asked(*(question.text for question in questions))))
    assert paraphrases_found(points, questions).mean() >= 0.85


@pytest.mark.parametrize("landmarks", [1000, 20])
def test_neighbours_share_a_subject_and_the_map_is_always_the_same(monkeypatch, landmarks):
    monkeypatch.setattr(neighbourhoods, "LANDMARKS", landmarks)
    points = lay_out(embed("wording", QUESTIONS))
    distances, near = nearest_other(points)
    assert (SUBJECT_OF[near] == SUBJECT_OF).mean() > 0.8
    assert distances.min() > 0
    assert np.array_equal(points, lay_out(embed("wording", QUESTIONS)))


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.text(max_size=12) | st.sampled_from(["Why?", "\ud800", "何人"]), min_size=1, max_size=7))
def test_any_texts_get_points_of_their_own(texts):
    questions = [Question(text, (text,), "db") for text in texts]
    for name in ("wording", "gold_sql"):
        points = lay_out(embed(name, questions))
        assert np.isfinite(points).all()
        assert len(np.unique(points, axis=0)) == len(texts)


def test_term_weights_and_their_cosines_are_scikit_learns():
    texts = [f"{question.text} rare{at % 40} {'the ' * (at % 3)}" for at, question in enumerate(QUESTIONS)]
    ours = weigh_terms(texts, str.split, silent)
    theirs = TfidfVectorizer(analyzer=str.split, sublinear_tf=True).fit_transform(texts)
    assert cosines_with(ours)(ours[:10]) == pytest.approx((theirs[:10] @ theirs.T).toarray(), abs=1e-6)


@pytest.mark.parametrize("spread", [0.01, 3, 10])
def test_the_grid_repels_as_all_pairs_would(spread):
    points = np.random.default_rng(0).normal(0, spread, (400, 2)).astype(np.float32)
    exact = tsne._repulsion_of_pairs(points)
    assert np.linalg.norm(tsne._repulsion_on_grid(points) - exact) < 0.15 * np.linalg.norm(exact)


def test_a_crowd_in_one_place_becomes_a_disc_that_others_make_room_for():
    centres = np.array([[0, 0], [1, 1], [-2, 0.5], [4, -3]], float)
    rows = np.repeat(range(4), [300, 40, 1, 1])
    distances, _ = nearest_other(fan_out(make_room(centres, rows, spacing=1), rows, spacing=1))
    assert distances.min() > 0.85


def test_a_shape_has_no_names_values_or_aliases():
    plain = "SELECT a, count(*) FROM t JOIN u ON t.i = u.i WHERE b <> 'order by' GROUP BY a"
    other = 'select x."y" , COUNT(*) as n from v as x inner join w on x.k == w.k where z ! = 3 group by x.y;'
    assert " ".join(shape(plain)) == "select , count * from join = where != group by"
    assert shape(other) == shape(plain)


def test_golds_are_alike_by_shape_and_stay_so_when_stored():
    golds = [
        "SELECT a FROM t ORDER BY b DESC LIMIT 1",
        "SELECT x FROM u ORDER BY y DESC LIMIT 3",
        "SELECT a FROM t ORDER BY b",
        "SELECT a FROM t WHERE b NOT IN (SELECT b FROM u)",
    ]
    stored = embed("gold_sql", [Question(None, (gold,), "db") for gold in golds]).to_bytes()
    itself, renamed, unlimited, nested = Embedding.from_bytes(stored).similarity_to(0)
    assert itself == renamed == pytest.approx(1)
    assert renamed > unlimited > nested


def test_meaning_matches_other_words_for_the_same_thing():
    pytest.importorskip("transformers")
    questions = asked("How many cars are there?", "Count the automobiles.", "How many songs are there?")
    _, synonym, same_words = Embedding.from_bytes(embed("meaning", questions).to_bytes()).similarity_to(0)
    assert synonym > same_words


def test_clusters_are_labelled_with_what_tells_them_apart():
    corners = {subject: (10 * at, 10 * (at % 2)) for at, subject in enumerate(SUBJECTS)}
    points = np.random.default_rng(0).normal([corners[subject] for subject in SUBJECT_OF], 0.3)
    questions = [replace(QUESTIONS[0], text="Name the ferries."), *QUESTIONS[1:]]
    smallest, labels = find_clusters(
        points, lambda at: (MAPS["wording"].label_words(questions[i]) for i in at)
    )

    assert sorted(label.words for label in labels[: len(SUBJECTS)]) == sorted([it] for it in SUBJECTS)
    for words, first, last in labels[: len(SUBJECTS)]:
        assert [first <= cluster <= last for cluster in smallest] == list(words[0] == SUBJECT_OF)
