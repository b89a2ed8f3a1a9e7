"""Each gold's suspicion, from whichever runs its dataset has now. Nothing of it is stored."""

import threading
from collections.abc import Iterable
from functools import cache, lru_cache

from sqlsight.insights.coding import bits_among
from sqlsight.insights.suspicion import NO_SUSPICION, Testimony, suspicion
from sqlsight.manager.store import Store
from sqlsight.manager.store.entries import DatasetEntry
from sqlsight.manager.store.pages import to_json
from sqlsight.manager.writing.testimonies import read_witness
from sqlsight.records import Suspicion

# A page asks for several things at once, and they should not each work out the same.
_working = threading.Lock()


def suspicions_of(store: Store, dataset: DatasetEntry, indexes: Iterable[int]) -> dict[int, Suspicion]:
    witnesses = {run.name: read_witness(store, run).testimonies for run in dataset.runs}

    @cache
    def weigh(*said: Testimony | None) -> Suspicion:
        heard = {name: it for name, it in zip(witnesses, said, strict=True) if it}
        return suspicion(heard) if heard else NO_SUSPICION

    return {index: weigh(*[it[index] for it in witnesses.values()]) for index in indexes}


def ranked_suspicions(store: Store, dataset: DatasetEntry) -> dict[int, Suspicion]:
    """Of every question that has any, the most suspicious first."""
    with _working:
        return _ranked(store, dataset)


def suspicion_columns(store: Store, dataset: DatasetEntry) -> bytes:
    ranked = ranked_suspicions(store, dataset)
    names = sorted({reason.kind for it in ranked.values() for reason in it.reasons})
    scores, reasons, bits = [0.0] * dataset.questions, [0] * dataset.questions, bits_among(names)
    for index, it in ranked.items():
        scores[index], reasons[index] = it.score, bits(reason.kind for reason in it.reasons)
    return to_json({"scores": scores, "reason_names": names, "reasons": reasons})


@lru_cache(4)
def _ranked(store: Store, dataset: DatasetEntry) -> dict[int, Suspicion]:
    found = suspicions_of(store, dataset, range(dataset.questions))
    return dict(sorted((it for it in found.items() if it[1].score), key=lambda it: -it[1].score))
