"""The two queues of a review, as question indexes."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from sqlsight.manager.review.decisions import Decision, pending
from sqlsight.manager.review.suspicions import ranked_suspicions
from sqlsight.manager.store import Store
from sqlsight.manager.store.entries import DatasetEntry
from sqlsight.manager.writing.testimonies import read_witness
from sqlsight.records import Flag, Rules


class Queue(NamedTuple):
    open: list[int]
    """The most pressing first."""
    decided: list[int]
    """The latest first."""


def gold_queue(store: Store, dataset: DatasetEntry, decisions: Mapping[int, Decision]) -> Queue:
    decided = dict.fromkeys(index for index, decision in decisions.items() if decision.action)
    return Queue(
        [index for index in ranked_suspicions(store, dataset) if index not in decided], list(decided)
    )


def pass_queue(store: Store, dataset: DatasetEntry, decisions: Mapping[int, Decision], rules: Rules) -> Queue:
    """A question stays open while any run's pass is doubtful and unconfirmed, unless it awaits re-scoring."""
    flags: dict[int, list[Flag]] = defaultdict(list)
    waiting = {index for index in pending(store, dataset, decisions) if index in decisions}
    for run in dataset.runs:
        for index, flag in read_witness(store, run).passes[run.rules_or_first(rules)].items():
            confirmed = decisions[index].confirmed_runs if index in decisions else None
            if index not in waiting and run.id not in (confirmed or ()):
                flags[index].append(flag)
    ranked = sorted(flags, key=lambda index: (-flags[index].count("lucky_pass"), -len(flags[index]), index))
    decided = [
        index for index, it in decisions.items() if it.confirmed_runs is not None and index not in flags
    ]
    return Queue(ranked, decided)


def has_doubtful_pass(store: Store, dataset: DatasetEntry, index: int) -> bool:
    return any(
        index in flagged for run in dataset.runs for flagged in read_witness(store, run).passes.values()
    )
