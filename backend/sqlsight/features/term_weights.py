"""TF-IDF: a term counts for more the fewer texts have it."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from sqlsight.features.embedding import Vectors
from sqlsight.progress import Progress

TEXTS_PER_REPORT = 1000


def weigh_terms(texts: Sequence[str], terms: Callable[[str], Iterable[str]], progress: Progress) -> Vectors:
    def reported() -> Iterator[list[str]]:
        for done, text in enumerate(texts):
            if done % TEXTS_PER_REPORT == 0:
                progress("Reading the questions", done, len(texts))
            # Texts without a term are alike in that, and their vector needs a direction too.
            yield list(terms(text)) or [""]

    weigher = TfidfVectorizer(analyzer=iter, sublinear_tf=True, dtype=np.float32)
    return weigher.fit_transform(reported()).sorted_indices()
