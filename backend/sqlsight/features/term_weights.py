"""TF-IDF: a term counts for more the fewer texts have it."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from sqlsight.features.embedding import Vectors
from sqlsight.progress import Progress

TEXTS_PER_REPORT = 1000


def weigh_terms(texts: Sequence[str], terms: Callable[[str], Iterable[str]], progress: Progress) -> Vectors:
    """As scikit-learn's vectoriser with `sublinear_tf`, whose import alone takes as long as a usual map."""
    numbers, columns, starts = defaultdict[str, int](count().__next__), array("i"), array("i", [0])
    for done, text in enumerate(texts):
        if done % TEXTS_PER_REPORT == 0:
            progress("Reading the questions", done, len(texts))
        # Texts without a term are alike in that, and their vector needs a direction too.
        columns.extend(map(numbers.__getitem__, list(terms(text)) or [""]))
        starts.append(len(columns))
    vectors = csr_array((np.ones(len(columns), np.float32), np.array(columns), np.array(starts)))
    vectors.sum_duplicates()
    rarity = 1 + np.log((1 + len(texts)) / (1 + np.bincount(vectors.indices)), dtype=np.float32)
    weights = (1 + np.log(vectors.data)) * rarity[vectors.indices]
    lengths = np.sqrt(np.add.reduceat(weights**2, vectors.indptr[:-1]))
    vectors.data = weights / lengths.repeat(np.diff(vectors.indptr))
    return vectors
