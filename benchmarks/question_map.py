"""The question maps on Spider: how often each finds a paraphrase, and the paper's against plain versions."""

import time
import warnings
from functools import partial
from importlib.util import find_spec

import numpy as np
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold import MDS

from benchmarks.inputs import SPIDER
from sqlsight.features.extraction import extract_features
from sqlsight.features.maps import MAPS, PAPER, embed
from sqlsight.features.neighbourhoods import lay_out
from sqlsight.features.projection import project
from sqlsight.features.similarity import QuestionSet, Weights, similarity
from tests.features.paraphrases import paraphrases_found, spider_questions
from tests.features.plain_similarity import plain_similarity

SAMPLED_PAIRS = 5000
OTHER_WEIGHTS = Weights(0.6, 0.2, 0.1, 0.1)


def timed(work, repeats=1):
    """The result, and the median of the times taken."""
    seconds = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - started)
    return result, float(np.median(seconds))


def similarity_matrix(features, rows):
    questions = QuestionSet(features, rows)
    return similarity(questions, questions, Weights())


def stress(points, similarities):
    """Kruskal's stress-1, relative to the wanted distances."""
    wanted = squareform(1 - similarities, checks=False).astype(float)
    return np.sqrt(((pdist(points) - wanted) ** 2).sum() / (wanted**2).sum())


def time_map(file):
    questions = [question.text for question in spider_questions(SPIDER / file)]
    features, extracting = timed(lambda: extract_features(questions))
    points, projecting = timed(lambda: project(features), 3)
    _, adjusting = timed(lambda: project(features, OTHER_WEIGHTS, start=points), 5)
    print(
        f"{len(questions):,} questions: features {extracting:.1f} s, map {projecting:.2f} s, "
        f"new weights {adjusting:.2f} s"
    )
    return features, points


def compare_similarity(features):
    count = len(features.rows)
    matrix, fast = timed(lambda: similarity_matrix(features, features.rows), 5)
    pairs = np.random.default_rng(0).integers(count, size=(SAMPLED_PAIRS, 2))
    values, sampled = timed(lambda: [plain_similarity(features, *pair, Weights()) for pair in pairs])
    all_pairs = count * (count - 1) // 2
    plain = sampled * all_pairs / SAMPLED_PAIRS
    print(
        f"  similarity: matrix {fast:.3f} s, per pair {plain:.0f} s (timed on {SAMPLED_PAIRS:,} random "
        f"pairs and scaled to {all_pairs:,}): {plain / fast:,.0f} times faster (target 500); "
        f"largest difference {abs(matrix[*pairs.T] - values).max():.0e}"
    )


def compare_stress(features, points, questions):
    similarities = similarity_matrix(features, features.rows[questions])
    distances = squareform(squareform(1 - similarities, checks=False).astype(float))
    with warnings.catch_warnings(action="ignore", category=FutureWarning):  # its defaults are to change
        reference, seconds = timed(lambda: MDS(metric="precomputed", random_state=0).fit_transform(distances))
    ours, theirs = stress(points[questions], similarities), stress(reference, similarities)
    print(
        f"  stress on {len(questions):,} questions: {ours:.4f}; scikit-learn's default MDS {theirs:.4f} "
        f"in {seconds:.1f} s: {ours / theirs - 1:+.1%} (target: at most +5%)"
    )


def any_map(name, questions):
    if name == PAPER:
        return project(extract_features([question.text for question in questions]))
    return lay_out(embed(name, questions))


def compare_maps(title, questions):
    print(f"{title}, {len(questions):,} questions: those with a paraphrase among their ten nearest points")
    for name, kind in MAPS.items():
        if kind.needs_models and not find_spec("transformers"):
            print(f"  {name}: needs the models extra")
            continue
        any_map(name, questions[:1])  # Its imports and downloads are not timed.
        points, seconds = timed(partial(any_map, name, questions))
        found = paraphrases_found(points, questions)
        print(f"  {name}: {found.mean():.1%} of {len(found):,}, in {seconds:.1f} s")


def main():
    compare_maps("Spider dev (target: 85% by wording)", spider_questions(SPIDER / "dev.json"))
    compare_maps("A slice of Spider train", spider_questions(SPIDER / "train_spider.json")[3000:4000])
    features, points = time_map("dev.json")
    compare_similarity(features)
    compare_stress(features, points, np.arange(len(points)))
    features, points = time_map("train_spider.json")
    compare_stress(features, points, np.random.default_rng(1).choice(len(points), 2000, replace=False))


if __name__ == "__main__":
    main()
