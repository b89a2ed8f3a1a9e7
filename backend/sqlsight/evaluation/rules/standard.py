"""The default rules, which are meant to be right."""

from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

from sqlsight.evaluation.rules.base import AnswerKey, Check, RuleSet, Runner, Submission
from sqlsight.evaluation.statement import Statement
from sqlsight.evaluation.ties import tied_target
from sqlsight.execution.runner import Table
from sqlsight.metrics.alignment import Leeway
from sqlsight.metrics.matching import Target, matches_closely
from sqlsight.records import Flag
from sqlsight.sql.ordering import outer_ordering


class StandardKey(AnswerKey):
    leeway = Leeway(column_order=True, noise=True)

    def __init__(self, sql: str, path: Path, runner: Runner) -> None:
        super().__init__(sql, path, runner)
        self._ordering = outer_ordering(sql)
        self.ordered = self._ordering is not None
        self._as_returned = super().target

    @property
    def flags(self) -> tuple[Flag, ...]:
        return ("gold_tie",) if self._limit_cuts_tie else super().flags

    @property
    def target(self) -> Target:
        return self._with_ties or self._as_returned

    def check(self, result: Table, deadline: float) -> Check:
        if len(result.rows) != len(self.gold.rows) or result.width < self.gold.width:
            return Check(False)
        if result.width == self.gold.width:
            return self._check_rows(result, deadline)
        with suppress(TimeoutError):
            if result.rows and self._check_rows(result, deadline).passed:
                return Check(False, ("extra_columns",))
        return Check(False)

    def _check_rows(self, result: Table, deadline: float) -> Check:
        if matches_closely(self._as_returned, result.rows, deadline):
            return Check(True)
        if self._with_ties is None or not matches_closely(self._with_ties, result.rows, deadline):
            return Check(False)
        only_reordered = not self._limit_cuts_tie or matches_closely(
            Target.unordered(self.gold.rows), result.rows, deadline
        )
        return Check(True, () if only_reordered else ("passed_by_tie",))

    @cached_property
    def _with_ties(self) -> Target | None:
        if self._ordering is None or not self.gold.rows:
            return None
        return tied_target(self._ordering, self.gold, partial(self.runner.run, self.path))

    @property
    def _limit_cuts_tie(self) -> bool:
        target = self._with_ties if self._ordering and self._ordering.limited else None
        return target is not None and len(target.rows) > len(target.places)


class StandardRules(RuleSet):
    answer_key = StandardKey

    def read_gold(self, gold: Statement) -> Submission:
        return Submission(gold.query, self.clauses(gold))

    def read_prediction(self, prediction: Statement, gold: Statement, *, one_per_line: bool) -> Submission:
        flags: tuple[Flag, ...] = ("extracted",) if prediction.source.trimmed else ()
        return Submission(prediction.query, self.clauses(prediction), flags)
