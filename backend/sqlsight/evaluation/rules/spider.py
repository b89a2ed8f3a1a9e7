"""The rules of Spider's official test-suite evaluator, quirks included."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, product
from pathlib import Path

from sqlsight.evaluation.rules.base import AnswerKey, Check, RuleSet, Runner, Submission
from sqlsight.evaluation.statement import Statement
from sqlsight.evaluation.workspace import Workspace
from sqlsight.execution.runner import Table
from sqlsight.metrics.alignment import Leeway
from sqlsight.metrics.matching import Target, matches
from sqlsight.records import Row, ScoringOptions
from sqlsight.sql.extraction import statement_spans
from sqlsight.sql.lexer import Token, splice, tokenize
from sqlsight.sql.spider_grammar import SpiderGrammar

MAX_ASSIGNMENTS = 2_000
_CURRENT_YEAR = re.compile(r"YEAR\s*\(\s*CURDATE\s*\(\s*\)\s*\)\s*", re.IGNORECASE)


class SpiderKey(AnswerKey):
    leeway = Leeway(column_order=True)

    def __init__(self, sql: str, path: Path, runner: Runner) -> None:
        super().__init__(sql, path, runner)
        self.ordered = "order by" in sql.lower()

    def check(self, result: Table, deadline: float) -> Check:
        gold, rows = self.gold.rows, result.rows
        if rows is gold or not (rows or gold):
            return Check(True)
        if len(rows) != len(gold) or result.width != self.gold.width:
            return Check(False)
        return Check(
            self._same(gold, rows, deadline)
            or self._same(_without_bad_bytes(gold), _without_bad_bytes(rows), deadline)
        )

    def _same(self, gold: Sequence[Row], rows: Sequence[Row], deadline: float) -> bool:
        if not matches((Target.ordered if self.ordered else Target.unordered)(gold), rows, deadline):
            return False
        if float not in map(type, chain(*gold, *rows)):
            return True
        # Its first test sorts each row's cells as text, where 1 and 1.0 can land in different places.
        of_gold, of_prediction = _cells_sorted_as_text(gold), _cells_sorted_as_text(rows)
        return of_gold == of_prediction if self.ordered else set(of_gold) == set(of_prediction)


class SpiderRules(RuleSet):
    answer_key = SpiderKey

    def __init__(self, workspace: Workspace, options: ScoringOptions) -> None:
        super().__init__(workspace, options)
        self._grammar = SpiderGrammar(workspace.catalog)

    def read_gold(self, gold: Statement) -> Submission:
        return Submission(self._runnable(gold.text), self._grammar.parse(gold.text) or self.clauses(gold))

    def read_prediction(self, prediction: Statement, gold: Statement, *, one_per_line: bool) -> Submission:
        text = prediction.text.strip().partition("\t")[0] if one_per_line else prediction.text
        text = text.replace("value", "1")
        if self._grammar.parse(gold.text) is None:
            # The official evaluator stops at such a gold, so there is no verdict of its to reproduce.
            return Submission(self._runnable(text), self.clauses(prediction))
        clauses = self._grammar.parse(text)
        return Submission(self._runnable(text), clauses, () if clauses else ("outside_spider_grammar",))

    def rewrites(self, prediction: str, gold: str) -> Iterator[str]:
        if not self.options.plug_values or not (slots := _literals(prediction)):
            return
        values = dict.fromkeys(token.text for token in _literals(gold))
        for assignment in islice(product(values, repeat=len(slots)), MAX_ASSIGNMENTS):
            yield splice(prediction, zip(slots, assignment, strict=True))

    def _runnable(self, sql: str) -> str:
        sql = sql.replace("> =", ">=").replace("< =", "<=").replace("! =", "!=")
        if not self.options.keep_distinct:
            if ";" in sql:
                sql = sql[: next((end for _, end in statement_spans(sql)), 0)]
            if "distinct" in sql.lower():
                sql = splice(sql, ((it, "") for it in tokenize(sql) if it.text.lower() == "distinct"))
        return _CURRENT_YEAR.sub("2020", sql)


def _literals(sql: str) -> list[Token]:
    """A number counts only with white space on both sides."""
    padded = f" {sql.replace(';', ' ')} "
    return [
        token
        for token in tokenize(sql)
        if token.text[0] in "'\""
        or (token.kind == "number" and (padded[token.start] + padded[token.end + 1]).isspace())
    ]


def _without_bad_bytes(rows: Sequence[Row]) -> list[Row]:
    return [
        tuple(it.encode(errors="ignore").decode() if type(it) is str else it for it in row) for row in rows
    ]


def _cells_sorted_as_text(rows: Sequence[Row]) -> list[Row]:
    return [tuple(sorted(row, key=lambda cell: f"{cell}{type(cell)}")) for row in rows]
