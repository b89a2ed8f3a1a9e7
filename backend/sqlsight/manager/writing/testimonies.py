"""What one run says about the golds, and which of its passes are doubtful: all that review needs of it."""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from sqlsight.insights.suspicion import Testimony, testimony
from sqlsight.manager.store import Store
from sqlsight.manager.store.entries import RunEntry
from sqlsight.manager.store.pages import to_json
from sqlsight.records import Flag, Result, Rules, Verdict

DOUBTFUL: tuple[Flag, ...] = ("lucky_pass", "passed_by_tie")
"""The graver first."""


class Witness(NamedTuple):
    testimonies: list[Testimony | None]
    """One per question; None where the run has no prediction, or the question is excluded."""
    passes: dict[Rules, dict[int, Flag]]


def doubtful(verdict: Verdict) -> Flag | None:
    return next((flag for flag in DOUBTFUL if flag in verdict.flags), None) if verdict.correct else None


def witness_page(results: Sequence[Result | None], rules: Sequence[Rules]) -> bytes:
    """`results` has one entry per question. Most testimonies are alike, so each is written once."""
    distinct: dict[Testimony | None, int] = {}
    heard = (testimony(it) if it and it.verdicts[rules[0]].status != "excluded" else None for it in results)
    codes = [distinct.setdefault(it, len(distinct)) for it in heard]
    passes = {
        name: [(it.index, flag) for it in results if it and (flag := doubtful(it.verdicts[name]))]
        for name in rules
    }
    return to_json({"distinct": list(distinct), "codes": codes, "passes": passes})


def read_witness(store: Store, run: RunEntry) -> Witness:
    if run.has_doubts or run.revision:
        return _reader(store, run.id)(run.latest)
    return _derived(store, run.id)


@lru_cache(64)
def _reader(store: Store, run_id: str) -> Callable[[str], Witness]:
    """Each run has a cache of its own, so that a long review does not fill memory with past revisions."""
    return lru_cache(1)(lambda owner: _decode(store.pages.read(owner, "witness")))


@lru_cache(64)
def _derived(store: Store, run_id: str) -> Witness:
    """A run of format 1 has no such page until it is first revised."""
    dataset, run = store.catalogue.run(run_id)
    return _decode(witness_page(list(store.results(dataset, run, range(dataset.questions))), run.rules))


def _decode(page: bytes) -> Witness:
    stored = json.loads(page)
    distinct = [it and Testimony.from_json(it) for it in stored["distinct"]]
    passes = {rules: dict(flagged) for rules, flagged in stored["passes"].items()}
    return Witness([distinct[code] for code in stored["codes"]], passes)
