"""What the report says about each run, and about each against the first."""

from itertools import islice
from typing import NamedTuple

from sqlsight.evaluation.summary import Summary, summarise
from sqlsight.insights.coding import Columns
from sqlsight.insights.comparison import Comparison, compare_runs
from sqlsight.insights.outcomes import Outcomes, by_question, mistake_title, run_outcomes
from sqlsight.insights.slices import WeakSlice, run_slices
from sqlsight.metrics.question_sets import indexes_in, question_set
from sqlsight.records import Dataset, Result, Rules, ScoredRun
from sqlsight.report.examples import Example, example

MISTAKES_SHOWN = 8
MISTAKES_QUOTED = 4
CHANGES_QUOTED = 2
LUCKY_QUOTED = 3


class MistakeRow(NamedTuple):
    title: str
    failures: int


class RunSection(NamedTuple):
    run: ScoredRun
    summary: Summary
    mistakes: list[MistakeRow]
    slices: list[WeakSlice]
    examples: list[tuple[str, Example]]
    """The first question with each of the commonest mistakes, under the mistake's title."""
    lucky: list[tuple[Example, str]]
    """The first lucky passes, each with its counterexample."""


class PairSection(NamedTuple):
    comparison: Comparison
    broken: list[Example]
    """The candidate's wrong answers."""
    fixed: list[Example]
    """The baseline's wrong answers."""


class Sections:
    def __init__(self, dataset: Dataset, columns: Columns, run: ScoredRun, rules: Rules) -> None:
        self._dataset, self._columns, self._run, self._rules = dataset, columns, run, rules
        self._results: list[Result | None] = by_question(run, len(dataset.questions))
        self._outcomes: Outcomes = run_outcomes(run, len(dataset.questions), rules)

    def alone(self) -> RunSection:
        ranked = sorted(self._outcomes.mistakes.items(), key=lambda it: -it[1].bit_count())
        commonest = [(mistake_title(mistake), members) for mistake, members in ranked[:MISTAKES_SHOWN]]
        examples, unquoted = [], self._outcomes.failed
        for title, members in commonest[:MISTAKES_QUOTED]:
            # Failures of code have both a status and an error, and must not be quoted under each.
            for it in self._examples(members & unquoted, max(1, MISTAKES_QUOTED // len(commonest))):
                examples.append((title, it))
                unquoted &= ~(1 << (len(self._results) - 1 - it.index))
        return RunSection(
            self._run,
            summarise(self._dataset, self._run, self._rules),
            [MistakeRow(title, members.bit_count()) for title, members in commonest],
            run_slices(self._columns, self._run, self._rules),
            examples,
            self._lucky(),
        )

    def against(self, baseline: "Sections") -> PairSection:
        before, after = baseline._outcomes, self._outcomes
        return PairSection(
            compare_runs(self._columns, baseline._run, self._run, self._rules),
            self._examples(after.failed & before.scored & ~before.failed, CHANGES_QUOTED),
            baseline._examples(before.failed & after.scored & ~after.failed, CHANGES_QUOTED),
        )

    def _lucky(self) -> list[tuple[Example, str]]:
        scripts = [it and it.verdicts[self._rules].counterexample for it in self._results]
        quoted = self._examples(question_set(map(bool, scripts)), LUCKY_QUOTED)
        return [(it, scripts[it.index] or "") for it in quoted]

    def _examples(self, members: int, most: int) -> list[Example]:
        """The first few, without paraphrases of one another."""
        paraphrase_of, firsts = self._columns["paraphrase_of"], dict[int, int]()
        for index in indexes_in(members, len(self._results)):
            firsts.setdefault(paraphrase_of[index], index)
        results = filter(None, (self._results[index] for index in islice(firsts.values(), most)))
        return [example(self._dataset.questions[it.index], it, self._rules) for it in results]
