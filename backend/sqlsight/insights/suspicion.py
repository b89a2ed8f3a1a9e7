"""How much each gold deserves a second look, from its own signs and from what the runs answer."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import prod
from typing import Any, NamedTuple, Self

from sqlsight.evaluation.diagnosis.doubts import WEIGHTS, verdict_doubts
from sqlsight.records import Doubt, Result, ScoredRun, Suspicion

NO_SUSPICION = Suspicion(0.0, ())
_DECIMALS = 3
# Hard questions are missed by every run too.
_WEIGHT_OF_NO_PASS = 0.4


class Testimony(NamedTuple):
    """What one run's result says about the gold. It is stored as a JSON list."""

    correct: bool | None
    answer_digest: str | None
    doubts: tuple[Doubt, ...]

    @classmethod
    def from_json(cls, fields: Sequence[Any]) -> Self:
        correct, digest, doubts = fields
        return cls(correct, digest, tuple(map(Doubt._make, doubts)))


def testimony(result: Result) -> Testimony:
    verdict = result.verdicts.get("standard") or next(iter(result.verdicts.values()))
    doubts = dict.fromkeys(verdict_doubts(verdict) + result.gold_doubts)
    return Testimony(verdict.correct, result.answer_digest, tuple(doubts))


def suspicion(testimonies: Mapping[str, Testimony]) -> Suspicion:
    """For one question, from each run that answers it, by the run's name."""
    witnesses = testimonies.values()
    if all(it.correct and not it.doubts for it in witnesses):
        return NO_SUSPICION
    # The one added stands for a run not yet seen, so that more runs say more.
    voices = len(witnesses) + 1
    weights = {doubt: WEIGHTS[doubt.kind] for it in witnesses for doubt in it.doubts}
    if agreeing := _largest_agreement(testimonies):
        message = f"differs from an answer on which {len(agreeing)} of {len(witnesses)} runs agree"
        weights[Doubt("runs_agree", message)] = (len(agreeing) - 1) / voices
    if len(witnesses) > 1 and all(it.correct is False for it in witnesses):
        doubt = Doubt("no_run_passes", f"is matched by none of {len(witnesses)} runs")
        weights[doubt] = _WEIGHT_OF_NO_PASS * (len(witnesses) - 1) / voices
    by_kind = {doubt.kind: weight for doubt, weight in weights.items()}
    unmatched = 1 - sum(bool(it.correct) for it in witnesses) / voices
    score = unmatched * (1 - prod(1 - weight for weight in by_kind.values()))
    return Suspicion(round(score, _DECIMALS), tuple(sorted(weights, key=lambda it: -weights[it])), agreeing)


def gold_suspicions(runs: Sequence[ScoredRun]) -> dict[int, Suspicion]:
    """By the index of each question that any run answers."""
    by_question: dict[int, dict[str, Testimony]] = defaultdict(dict)
    for run in runs:
        for result in run.results:
            by_question[result.index][run.name] = testimony(result)
    return {index: suspicion(testimonies) for index, testimonies in by_question.items()}


def _largest_agreement(testimonies: Mapping[str, Testimony]) -> tuple[str, ...]:
    by_answer: dict[str, list[str]] = defaultdict(list)
    for run, it in testimonies.items():
        if it.answer_digest:
            by_answer[it.answer_digest].append(run)
    largest = max(by_answer.values(), key=len, default=[])
    return tuple(largest) if len(largest) > 1 else ()
