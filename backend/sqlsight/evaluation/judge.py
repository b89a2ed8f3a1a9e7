"""The steps to a verdict, which every rule set shares."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from time import monotonic
from typing import NamedTuple

from sqlsight.evaluation.rules.base import AnswerKey, RuleSet, Submission
from sqlsight.evaluation.statement import Statement
from sqlsight.execution.runner import QueryError, Table
from sqlsight.metrics.answer_tables import NotATableError, parse_table, read_like
from sqlsight.metrics.digests import table_digest
from sqlsight.metrics.qatch import compare_tables, uniform_metrics
from sqlsight.records import ClauseMatch, Flag, Hardness, TableMetrics, Verdict
from sqlsight.sql.clauses import Clauses
from sqlsight.sql.exact_match import match_clauses
from sqlsight.sql.hardness import hardness


class Judgement(NamedTuple):
    verdict: Verdict
    key: AnswerKey | None = None
    """The gold's result that decided it."""
    result: Table | None = None
    """Of an answer that ran."""


class _RunnableGold(NamedTuple):
    keys: list[AnswerKey]
    """One per file of the test suite."""
    flags: tuple[Flag, ...]


class Judge:
    """Holds one question's golds, run once, for all the predictions that answer it."""

    def __init__(self, rules: RuleSet, golds: Sequence[Statement]) -> None:
        self.rules = rules
        self._first_gold = golds[0]
        self._gold_clauses: list[Clauses] = []
        self._golds: list[_RunnableGold] = []
        self.runnable_golds: list[Statement] = []
        self._gold_error: str | None = None
        for gold in golds:
            self._add_gold(gold)
        self.hardness: Hardness | None = hardness(self._gold_clauses[0]) if self._gold_clauses else None

    def judge_query(self, prediction: Statement, *, one_per_line: bool) -> Judgement:
        submission = self.rules.read_prediction(prediction, self._first_gold, one_per_line=one_per_line)

        def against(keys: list[AnswerKey]) -> Judgement:
            if prediction.problem:
                return _failure(prediction.problem, keys[0])
            judgement = self._run(submission.sql, keys)
            return (
                judgement if judgement.verdict.correct else self._rewritten(submission.sql, keys) or judgement
            )

        judgement = self._best(against)
        flags, clauses = submission.flags + judgement.verdict.flags, self._match_clauses(submission)
        return judgement._replace(verdict=replace(judgement.verdict, flags=flags, clauses=clauses))

    def judge_table(self, text: str) -> Judgement:
        return self._best(partial(self._judge_table, text))

    def _add_gold(self, gold: Statement) -> None:
        sql, clauses, _ = self.rules.read_gold(gold)
        if clauses:
            self._gold_clauses.append(clauses)
        workspace = self.rules.workspace
        try:
            if gold.problem:
                raise gold.problem
            keys = [self.rules.answer_key(sql, path, workspace.runner) for path in workspace.paths]
        except QueryError as error:
            self._gold_error = self._gold_error or str(error)
        else:
            self._golds += [_RunnableGold(keys, keys[0].flags)] if keys else []
            self.runnable_golds.append(gold)

    def _best(self, against: Callable[[list[AnswerKey]], Judgement]) -> Judgement:
        if not self.rules.workspace.paths:
            return Judgement(Verdict(None, "no_database", "the question's database was not found"))
        if not self._golds:
            return Judgement(Verdict(None, "gold_error", self._gold_error))
        judgement, gold = max(
            ((against(gold.keys), gold) for gold in self._golds), key=lambda it: _merit(it[0])
        )
        if not gold.flags:
            return judgement
        return judgement._replace(
            verdict=replace(judgement.verdict, flags=gold.flags + judgement.verdict.flags)
        )

    def _match_clauses(self, submission: Submission) -> ClauseMatch | None:
        if not self.rules.workspace.paths:
            return None
        found = (match_clauses(gold, submission.clauses or Clauses()) for gold in self._gold_clauses)
        return min(found, key=lambda match: (not match.exact, len(match.failed)), default=None)

    def _run(self, sql: str, keys: list[AnswerKey]) -> Judgement:
        """The first failure in the suite, or else its least deserved pass."""
        passes = []
        for key in keys:
            try:
                judgement = self._compare(key, key.runner.run(key.path, sql, key.max_rows))
            except QueryError as error:
                return _failure(error, key)
            if not judgement.verdict.correct:
                return judgement
            passes.append(judgement)
        return min(passes, key=_merit)

    def _rewritten(self, sql: str, keys: list[AnswerKey]) -> Judgement | None:
        deadline = monotonic() + self.rules.options.timeout
        rewrites = takewhile(lambda _: monotonic() < deadline, self.rules.rewrites(sql, keys[0].sql))
        judgements = (self._run(rewrite, keys) for rewrite in rewrites)
        return next((judgement for judgement in judgements if judgement.verdict.correct), None)

    def _judge_table(self, text: str, keys: list[AnswerKey]) -> Judgement:
        """A table answers for the one database that the model saw, so the rest of a suite is not asked."""
        key = keys[0]
        try:
            rows = read_like(key.gold.rows, parse_table(text))
        except NotATableError as error:
            return Judgement(Verdict(False, "format_error", str(error)), key)
        widths = set(map(len, rows)) or {key.gold.width}
        result = Table(max(widths), rows, len(text))
        return (
            self._compare(key, result) if len(widths) == 1 else Judgement(Verdict(False, "ok"), key, result)
        )

    def _compare(self, key: AnswerKey, result: Table) -> Judgement:
        timeout = self.rules.options.timeout
        with suppress(TimeoutError):
            passed, flags = key.check(result, monotonic() + timeout)
            return Judgement(Verdict(passed, "ok", None, flags), key, result)
        return Judgement(
            Verdict(False, "timeout", f"comparing the results was stopped after {timeout:g} s"), key
        )


def table_metrics(judgement: Judgement) -> TableMetrics | None:
    """The judgement is the standard rules'."""
    verdict, key, result = judgement
    if key is None:
        return None
    if verdict.correct or result is None:
        return uniform_metrics(float(bool(verdict.correct)), key.ordered)
    return compare_tables(key.gold.rows, result.rows, key.ordered)


def answer_digest(judgement: Judgement) -> str | None:
    """Of a wrong result. The right rows with further columns speak for the gold, and not against it."""
    verdict, key, result = judgement
    if verdict.correct is False and key and result and "extra_columns" not in verdict.flags:
        return table_digest(result.rows, key.ordered)
    return None


def _failure(error: QueryError, key: AnswerKey) -> Judgement:
    return Judgement(Verdict(False, error.status, str(error)), key)


def _merit(judgement: Judgement) -> tuple[bool, ...]:
    verdict = judgement.verdict
    return bool(verdict.correct), verdict.status == "ok", "passed_by_tie" not in verdict.flags
