"""The steps to a verdict, which every rule set shares."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from time import monotonic
from typing import NamedTuple

from sqlsight.evaluation.rules.base import AnswerKey, Check, RuleSet, Submission
from sqlsight.evaluation.statement import Statement
from sqlsight.execution.runner import QueryError
from sqlsight.records import ClauseMatch, Flag, Hardness, Verdict
from sqlsight.sql.clauses import Clauses
from sqlsight.sql.exact_match import match_clauses
from sqlsight.sql.hardness import hardness


class _RunnableGold(NamedTuple):
    sql: str
    keys: list[AnswerKey]
    """One per file of the test suite."""
    flags: tuple[Flag, ...]


class Judge:
    """Holds one question's golds, run once, for all the predictions that answer it."""

    def __init__(self, rules: RuleSet, golds: Sequence[Statement]) -> None:
        self._rules = rules
        self._first_gold = golds[0]
        self._gold_clauses: list[Clauses] = []
        self._golds: list[_RunnableGold] = []
        self._gold_error: str | None = None
        for gold in golds:
            self._add_gold(gold)
        self.hardness: Hardness | None = hardness(self._gold_clauses[0]) if self._gold_clauses else None

    def verdict(self, prediction: Statement, *, one_per_line: bool) -> Verdict:
        if not self._rules.workspace.paths:
            return Verdict(None, "no_database", "the question's database was not found")
        submission = self._rules.read_prediction(prediction, self._first_gold, one_per_line=one_per_line)
        clauses = self._match_clauses(submission)
        if not self._golds:
            return Verdict(None, "gold_error", self._gold_error, submission.flags, clauses)

        failure, verdicts = prediction.problem, []
        for gold in () if failure else self._golds:
            flags = submission.flags + gold.flags
            try:
                check = self._check_with_rewrites(submission.sql, gold)
            except QueryError as error:
                failure = error
            else:
                verdicts.append(Verdict(check.passed, "ok", None, flags + check.flags, clauses))
        if failure and not verdicts:
            return Verdict(
                False, failure.status, str(failure), submission.flags + self._golds[0].flags, clauses
            )
        return max(verdicts, key=lambda it: (it.correct, "passed_by_tie" not in it.flags))

    def _add_gold(self, gold: Statement) -> None:
        sql, clauses, _ = self._rules.read_gold(gold)
        if clauses:
            self._gold_clauses.append(clauses)
        workspace = self._rules.workspace
        try:
            if gold.problem:
                raise gold.problem
            keys = [self._rules.answer_key(sql, path, workspace.runner) for path in workspace.paths]
        except QueryError as error:
            self._gold_error = self._gold_error or str(error)
        else:
            self._golds.append(_RunnableGold(sql, keys, keys[0].flags if keys else ()))

    def _match_clauses(self, submission: Submission) -> ClauseMatch | None:
        found = (match_clauses(gold, submission.clauses or Clauses()) for gold in self._gold_clauses)
        return min(found, key=lambda match: (not match.exact, len(match.failed)), default=None)

    def _check_with_rewrites(self, sql: str, gold: _RunnableGold) -> Check:
        try:
            check = self._check(sql, gold)
        except QueryError:
            if self._a_rewrite_passes(sql, gold):
                return Check(True)
            raise
        return Check(True) if not check.passed and self._a_rewrite_passes(sql, gold) else check

    def _a_rewrite_passes(self, sql: str, gold: _RunnableGold) -> bool:
        deadline = monotonic() + self._rules.options.timeout
        for rewrite in takewhile(lambda _: monotonic() < deadline, self._rules.rewrites(sql, gold.sql)):
            with suppress(QueryError):
                if self._check(rewrite, gold).passed:
                    return True
        return False

    def _check(self, sql: str, gold: _RunnableGold) -> Check:
        timeout = self._rules.options.timeout
        flags: dict[Flag, None] = {}
        for key in gold.keys:
            result = key.runner.run(key.path, sql, key.max_rows)
            try:
                check = key.check(result, monotonic() + timeout)
            except TimeoutError:
                raise QueryError(
                    "timeout", f"comparing the results was stopped after {timeout:g} s"
                ) from None
            if not check.passed:
                return check
            flags.update(dict.fromkeys(check.flags))
        return Check(True, tuple(flags))
