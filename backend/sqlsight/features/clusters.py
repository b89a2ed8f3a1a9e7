"""The clusters that can be seen on a map, large and small, and the words that tell each from the rest."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import log
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial import KDTree

from sqlsight.features.spreading import Points

MOST_SAMPLED = 4000
CLUSTER_COUNTS = (6, 12, 24, 48, 96, 192, 384)
FEWEST_WITH_WORD = 3
LEAST_SHARE = 0.5
"""A label must be true of most of what it points at."""
LEAST_LIFT = 2
"""How many times commoner a word must be in the cluster than on the whole map."""
WORDS_PER_LABEL = 2


class Label(NamedTuple):
    words: list[str]
    first: int
    last: int


class Clusters(NamedTuple):
    smallest: list[int]
    """Each point's smallest cluster, numbered so that every larger one is a range of these."""
    labels: list[Label]
    """The largest cluster's first."""


def find_clusters(points: Points, words_at: Callable[[list[int]], Iterable[Sequence[str]]]) -> Clusters:
    """`words_at` gives the words of the questions with those indexes."""
    if len(points) <= FEWEST_WITH_WORD:
        return Clusters([0] * len(points), [])
    sample = np.sort(np.random.default_rng(0).permutation(len(points))[:MOST_SAMPLED])
    tree = linkage(points[sample], "ward")
    cuts = [fcluster(tree, count, "maxclust") for count in CLUSTER_COUNTS]
    _, smallest = np.unique(np.column_stack(cuts), axis=0, return_inverse=True)
    words = _merge_plurals(list(words_at(sample.tolist())))
    everywhere = Counter(word for own in words for word in own)

    members = {}
    for cut in cuts:
        for cluster in np.unique(cut):
            (inside,) = np.nonzero(cut == cluster)
            members[int(smallest[inside].min()), int(smallest[inside].max())] = inside
    labels = [
        Label(telling, first, last)
        for (first, last), inside in sorted(members.items(), key=lambda item: -len(item[1]))
        if (telling := _telling_words([words[at] for at in inside], everywhere, len(words)))
    ]
    _, nearest = KDTree(points[sample]).query(points)
    return Clusters(smallest[nearest].tolist(), labels)


def _merge_plurals(questions: list[Sequence[str]]) -> list[set[str]]:
    """Where both "ship" and "ships" occur, the commoner stands for both."""
    counts = Counter(word for words in questions for word in words)
    spelling = {}
    for word in counts:
        for plural in (f"{word}s", f"{word[:-1]}ies"):
            if plural in counts:
                spelling[word] = spelling[plural] = max(plural, word, key=counts.__getitem__)
    return [{spelling.get(word, word) for word in words} for words in questions]


def _telling_words(cluster: list[set[str]], everywhere: Counter[str], total: int) -> list[str]:
    scores = {}
    for word, count in Counter(word for words in cluster for word in words).items():
        share = count / len(cluster)
        lift = share * total / everywhere[word]
        if count >= FEWEST_WITH_WORD and share >= LEAST_SHARE and lift >= LEAST_LIFT:
            scores[word] = share * log(lift)
    return sorted(scores, key=lambda word: (-scores[word], word))[:WORDS_PER_LABEL]
