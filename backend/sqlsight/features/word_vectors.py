"""Skip-gram vectors for a dataset's words."""

from collections.abc import Sequence

import numpy as np
from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from numpy.typing import NDArray

from sqlsight.progress import Progress

DIMENSIONS = 64
# Word2Vec's usual five passes leave a small dataset's vectors all pointing one way.
WORDS_TO_TRAIN_ON = 1_000_000
FEWEST_PASSES, MOST_PASSES = 5, 200


def train_vectors(
    sentences: Sequence[Sequence[str]], seed: int, progress: Progress
) -> tuple[dict[str, int], NDArray[np.float32]]:
    """Each word's number, and the unit vectors in that order."""
    if not sentences:
        return {}, np.empty((0, DIMENSIONS), np.float32)
    passes = int(np.clip(WORDS_TO_TRAIN_ON // sum(map(len, sentences)), FEWEST_PASSES, MOST_PASSES))
    model = Word2Vec(
        sentences,
        sg=1,
        vector_size=DIMENSIONS,
        min_count=1,
        epochs=passes,
        seed=seed,
        workers=1,  # more would update the vectors in a different order each time
        callbacks=[_Reporter(progress)],
    )
    return model.wv.key_to_index, model.wv.get_normed_vectors()


class _Reporter(CallbackAny2Vec):  # type: ignore[misc]
    def __init__(self, progress: Progress) -> None:
        self.progress, self.passes = progress, 0

    def on_epoch_end(self, model: Word2Vec) -> None:
        self.passes += 1
        self.progress("Learning word vectors", self.passes, model.epochs)
