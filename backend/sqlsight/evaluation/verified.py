"""Accuracy once lucky passes count as wrong."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlsight.metrics.statistics import Accuracy
from sqlsight.records import Result, ScoredRun, Verdict

NO_PROOF = "Finding no counterexample is no proof that a prediction is right."


class Verification(NamedTuple):
    accuracy: Accuracy
    lucky: int
    """Passes that a generated database refutes."""
    unverified: int
    """Passes that could not be tried, and that still count as right."""

    @classmethod
    def of(cls, verdicts: Sequence[Verdict]) -> "Verification":
        return cls(
            Accuracy.of(map(stands, verdicts)),
            sum("lucky_pass" in it.flags for it in verdicts),
            sum("unverified" in it.flags for it in verdicts),
        )

    @property
    def findings(self) -> str:
        passes = self.accuracy.right + self.lucky
        found = (
            f"Lucky passes, refuted on a generated database: {self.lucky:,} of {passes - self.unverified:,}."
        )
        return found + (
            f" Could not be tried, and still counted: {self.unverified:,}." * bool(self.unverified)
        )


def stands(verdict: Verdict) -> bool | None:
    return verdict.correct and "lucky_pass" not in verdict.flags


def without_luck(run: ScoredRun) -> ScoredRun:
    """The run as if its lucky passes had failed."""

    def corrected(result: Result) -> Result:
        if all(stands(it) == it.correct for it in result.verdicts.values()):
            return result
        verdicts = {rules: replace(it, correct=stands(it)) for rules, it in result.verdicts.items()}
        return replace(result, verdicts=verdicts)

    return replace(run, results=tuple(map(corrected, run.results)))
