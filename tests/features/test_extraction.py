import os
import subprocess
import sys

import numpy as np
import pytest

from sqlsight.features.extraction import extract_features
from sqlsight.features.projection import project
from sqlsight.features.question_features import QuestionFeatures
from sqlsight.features.similarity import Weights
from sqlsight.features.word_vectors import train_vectors
from sqlsight.features.words import split_words
from sqlsight.progress import silent


@pytest.mark.parametrize(
    "questions",
    [
        [],
        [""],
        ["How many singers are there?"],
        ["How many singers are there?", "List every car."],
        ["", "  ", "???", "List every car."],
        ["Cars?", "cars?", "CARS?"],
        ["有多少歌手", "有多少汽车", "Wie viele Sänger gibt es?", "كم عدد المغنين؟", "\ud83d \x00 🚗"],
        ["the cars of the makers and " * 100_000, "x" * 2_000_000, "List every car."],
    ],
    ids=["none", "empty", "one", "two", "wordless", "alike", "other languages", "very long"],
)
def test_any_questions_get_a_point_each(questions):
    features = QuestionFeatures.from_bytes(extract_features(questions).to_bytes())
    start = project(features)
    for points in start, project(features, Weights(0, 0, 0, 1), start=start):
        assert points.shape == (len(questions), 2)
        assert (abs(points) < 2).all()


def test_repeated_questions_share_a_point():
    points = project(extract_features(["List every car.", "Who sings?", " List  every car.\n", "Why?"]))
    assert points[0].tolist() == points[2].tolist() != points[1].tolist()


def test_stored_features_give_the_same_map(features):
    np.testing.assert_array_equal(
        project(QuestionFeatures.from_bytes(features.to_bytes())), project(features)
    )


def test_another_process_makes_the_same_map(questions, features):
    script = (
        "import sys; from sqlsight.features.extraction import extract_features;"
        "from sqlsight.features.projection import project;"
        "print(project(extract_features(sys.argv[1:])).tobytes().hex())"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "12345"}
    output = subprocess.check_output([sys.executable, "-c", script, *questions], env=environment, text=True)
    assert output.strip() == project(features).tobytes().hex()


def test_the_seed_decides_the_vectors():
    first, again, other = (train_vectors([["a", "b"]], seed, silent)[1].tolist() for seed in (1, 1, 2))
    assert first == again != other


def test_words_used_alike_get_close_vectors(questions):
    numbers, vectors = train_vectors([split_words(question) for question in questions], 0, silent)
    weight, horsepower, airline, how = (
        vectors[numbers[w]] for w in ("weight", "horsepower", "airline", "how")
    )
    assert weight @ horsepower > max(weight @ airline, weight @ how) + 0.1


def test_words_ignore_case_and_punctuation_and_split_unspaced_scripts():
    assert split_words("Which CAFÉ, in 2014?") == ["which", "café", "in", "2014"]
    assert split_words("多少TV") == ["多", "少", "tv"]


@pytest.mark.parametrize("stage", ["Parsing questions", "Learning word vectors"])
def test_progress_can_cancel_each_stage(questions, stage):
    def cancel(reported, done, total):
        if reported == stage and done:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        extract_features(questions, progress=cancel)
