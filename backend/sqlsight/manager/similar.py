"""The failures of a run that are most like one question."""

import json
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sqlsight.errors import InputError
from sqlsight.features.embedding import Embedding
from sqlsight.features.maps import PAPER
from sqlsight.manager.maps import map_id
from sqlsight.manager.store import Store
from sqlsight.manager.store.entries import DatasetEntry, RunEntry
from sqlsight.records import Rules

MOST = 8
LEAST_SIMILARITY = 0.05


def similar_failures(
    store: Store, dataset: DatasetEntry, run: RunEntry, rules: Rules, name: str, question: int
) -> dict[int, float]:
    """Their similarities by index, the highest first. The vectors decide, since a flat map loses much."""
    if name == PAPER:
        raise InputError(f"The {PAPER} map does not rank similar failures. Name another.")
    dataset.check_indexes([question])
    similarity = _embedding(store, map_id(dataset, name)).similarity_to(question)
    failures = _failures(store, run, run.choose_rules(rules))
    alike = failures[(failures != question) & (similarity[failures] >= LEAST_SIMILARITY)]
    # Among equals, neighbours in the file come first: they tend to share a database.
    ranked = alike[np.lexsort([abs(alike - question), -similarity[alike]])]
    return {int(index): round(float(similarity[index]), 3) for index in ranked[:MOST]}


@lru_cache(2)
def _embedding(store: Store, owner: str) -> Embedding:
    return Embedding.from_bytes(store.pages.read(owner, "embedding"))


@lru_cache(8)
def _failures(store: Store, run: RunEntry, rules: Rules) -> NDArray[np.intp]:
    return np.flatnonzero(np.array(json.loads(store.run_columns(run, rules))["correct"]) == 0)
