"""Two runs head to head, on the questions that both have a verdict for."""

from dataclasses import dataclass, replace

from sqlsight.evaluation.verified import without_luck
from sqlsight.insights.breakdown import Part, breakdown
from sqlsight.insights.coding import Columns
from sqlsight.insights.moves import Move, moved_mistakes, moved_slices
from sqlsight.insights.outcomes import Outcomes, run_outcomes
from sqlsight.insights.traits import column_traits
from sqlsight.metrics.significance import mcnemar
from sqlsight.metrics.statistics import Accuracy, difference_interval
from sqlsight.records import Rules, ScoredRun

SIGNIFICANCE_LEVEL = 0.05


@dataclass(frozen=True, slots=True, repr=False)
class Comparison:
    baseline: str
    candidate: str
    questions: int
    """The dataset's, whether or not they are compared."""
    both_right: int
    fixed: int
    """Wrong in the baseline and right in the candidate."""
    broken: int
    both_wrong: int
    parts: list[Part]
    slices: list[Move]
    mistakes: list[Move]
    verified: "Comparison | None" = None
    """The same with lucky passes counted as wrong, where both runs were verified."""

    @property
    def compared(self) -> int:
        return self.both_right + self.fixed + self.broken + self.both_wrong

    @property
    def baseline_accuracy(self) -> Accuracy:
        return Accuracy(self.both_right + self.broken, self.compared)

    @property
    def candidate_accuracy(self) -> Accuracy:
        return Accuracy(self.both_right + self.fixed, self.compared)

    @property
    def difference(self) -> float:
        """The candidate's accuracy less the baseline's, from -1 to 1."""
        return (self.fixed - self.broken) / max(self.compared, 1)

    @property
    def interval(self) -> tuple[float, float]:
        return difference_interval(self.fixed, self.broken, self.compared)

    @property
    def p_value(self) -> float:
        return mcnemar(self.fixed, self.broken)

    @property
    def significant(self) -> bool:
        return self.p_value < SIGNIFICANCE_LEVEL

    @property
    def conclusion(self) -> str:
        if not self.compared:
            return f"{self.candidate} and {self.baseline} have no scored question in common."
        if self.significant:
            direction = "better" if self.difference > 0 else "worse"
            return f"{self.candidate} is significantly {direction} than {self.baseline}."
        if not self.fixed + self.broken:
            return f"{self.candidate} and {self.baseline} get the same questions right."
        return f"{self.candidate} and {self.baseline} do not differ significantly."

    @property
    def evidence(self) -> str:
        """The test in plain words; empty where there is nothing to test."""
        if not self.fixed + self.broken:
            return ""
        return (
            f"{self.candidate} fixes {self.fixed:,} and breaks {self.broken:,}. "
            "Between equally good runs, chance gives a split at least this uneven "
            f"{_how_often(self.p_value)} (exact McNemar test, {p_text(self.p_value)})."
        )

    def __repr__(self) -> str:
        counts = f"{self.fixed:,} fixed, {self.broken:,} broken, {p_text(self.p_value)}"
        lines = [f"{self.conclusion} {points(self.difference)} points: {counts}"]
        lines += [f"Once lucky passes count as wrong, {self.verified.conclusion}"] if self.verified else []
        lines += [
            f"{division} {name}: {old.share:.1%} to {new.share:.1%} of {old.scored:,}"
            for division, name, old, new in self.parts
        ]
        moves = [it for it in self.slices + self.mistakes if it.significant]
        lines += [f"{it.title}: failures go from {it.before:,} to {it.after:,}" for it in moves]
        return "<Comparison " + "\n  ".join(lines) + ">"


def compare(questions: Columns, baseline: Outcomes, candidate: Outcomes) -> Comparison:
    """`questions` are the dataset's `question_columns`."""
    shared = baseline.scored & candidate.scored
    before, after = baseline.failed & shared, candidate.failed & shared
    traits, paraphrase_of = column_traits(questions, candidate.hardness), questions["paraphrase_of"]
    return Comparison(
        baseline=baseline.name,
        candidate=candidate.name,
        questions=len(paraphrase_of),
        both_right=(shared & ~before & ~after).bit_count(),
        fixed=(before & ~after).bit_count(),
        broken=(after & ~before).bit_count(),
        both_wrong=(before & after).bit_count(),
        parts=breakdown(traits, shared, before, after),
        slices=moved_slices(traits, shared, before, after, paraphrase_of),
        mistakes=moved_mistakes(baseline.mistakes, candidate.mistakes, shared, paraphrase_of),
    )


def compare_runs(questions: Columns, baseline: ScoredRun, candidate: ScoredRun, rules: Rules) -> Comparison:
    def of(*runs: ScoredRun) -> Comparison:
        return compare(questions, *(run_outcomes(it, len(questions["paraphrase_of"]), rules) for it in runs))

    if baseline.options.verify and candidate.options.verify:
        return replace(of(baseline, candidate), verified=of(without_luck(baseline), without_luck(candidate)))
    return of(baseline, candidate)


def p_text(p_value: float) -> str:
    """With as many digits as show on which side of the level it lies."""
    if p_value < 0.001:
        return "p < 0.001"
    shown = (f"{p_value:.{digits}g}" for digits in range(2, 18))
    return "p = " + next(it for it in shown if float(it) != SIGNIFICANCE_LEVEL or it == repr(p_value))


def points(difference: float) -> str:
    """A change in accuracy, signed, in percentage points."""
    return f"{100 * difference:+.1f}" if difference else "0.0"


def _how_often(p_value: float) -> str:
    if p_value < 0.001:
        return "less than once in 1,000 tries"
    if p_value < 0.015:
        return f"about once in {round(1 / p_value, -1):,.0f} tries"
    return "every time" if p_value > 1 - 1e-9 else f"in about {min(round(100 * p_value), 99)} of 100 tries"
