"""Scores for the store: on the Dask cluster that SQLSIGHT_DASK_URL names, or else on this machine."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from sqlsight import evaluation
from sqlsight.errors import SetupError
from sqlsight.manager.mongodb.connection import URL_VARIABLE
from sqlsight.manager.store import Store
from sqlsight.manager.store.files import Transfer
from sqlsight.manager.store.sessions import Claim
from sqlsight.progress import Progress, silent
from sqlsight.records import Dataset, Rules, Run, ScoredRun, ScoringOptions

DASK_VARIABLE = "SQLSIGHT_DASK_URL"


def scheduler_address() -> str | None:
    """None without a cluster. Raises if one is named that cannot work."""
    if not (address := os.environ.get(DASK_VARIABLE)):
        return None
    if not find_spec("distributed"):
        raise SetupError(
            f"{DASK_VARIABLE} is set, and Dask is not installed. "
            "In sqlsight's folder, run: pip install '.[cluster]'"
        )
    if not os.environ.get(URL_VARIABLE):
        raise SetupError(
            f"{DASK_VARIABLE} needs {URL_VARIABLE} too: workers fetch databases from MongoDB, "
            "and cannot reach the private one."
        )
    return address


def score(
    store: Store,
    dataset: Dataset,
    runs: Sequence[Run],
    rules: Sequence[Rules],
    options: ScoringOptions,
    *,
    diagnose: bool = True,
    progress: Progress = silent,
    hashes: Mapping[Path, str] | None = None,
) -> list[ScoredRun]:
    """As `evaluation.score`. `hashes` saves reading the dataset's files once more."""
    scoring = partial(
        evaluation.score, runs=runs, rules=rules, options=options, diagnose=diagnose, progress=progress
    )
    address = scheduler_address()
    if address is None or not any(run.predictions for run in runs):
        return scoring(dataset)

    from sqlsight.manager.scoring.cluster import connected_cluster

    versions = evaluation.versions(table_qa=dataset.table_qa)
    with connected_cluster(address, versions, progress) as cluster, store.session.claim() as claim:
        return scoring(_shared(store, claim, dataset, hashes or {}, progress), pool=cluster.pool)


def _shared(
    store: Store, claim: Claim, dataset: Dataset, hashes: Mapping[Path, str], progress: Progress
) -> Dataset:
    """Its files stored under the claim, which keeps the sweep away, and named by their hashes."""
    paths = dict.fromkeys(path for each in dataset.databases.values() for path in (each.path, *each.suite))
    transfer = Transfer("Storing databases", sum(path.stat().st_size for path in paths), progress)
    names = {}
    for path in paths:
        sha256 = hashes.get(path) or store.files.content_hash(path, replace(transfer))
        store.files.put(path, sha256, claim, transfer)
        # A table file is read by its extension.
        names[path] = Path(sha256 + (path.suffix.lower() if dataset.table_qa else ".sqlite"))
    databases = {
        name: replace(each, path=names[each.path], suite=tuple(names[path] for path in each.suite))
        for name, each in dataset.databases.items()
    }
    return replace(dataset, databases=databases)
