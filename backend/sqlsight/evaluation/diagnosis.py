"""How predictions depart from one question's golds."""

from collections.abc import Sequence

from sqlsight.evaluation.statement import Statement
from sqlsight.evaluation.workspace import Workspace
from sqlsight.records import Diagnosis, Leftover
from sqlsight.sql.parts import differing_parts
from sqlsight.sql.token_diff import leftovers, significant_tokens


class Diagnoser:
    def __init__(self, workspace: Workspace, golds: Sequence[Statement]) -> None:
        self._workspace = workspace
        self._golds = golds
        self._gold_tokens = [self._tokens(gold) for gold in golds]

    def diagnose(self, prediction: Statement) -> Diagnosis:
        """Against the gold that it is closest to."""
        tokens = self._tokens(prediction)
        diffs = [(leftovers(tokens, gold), leftovers(gold, tokens)) for gold in self._gold_tokens]
        closest = min(range(len(diffs)), key=lambda at: sum(map(len, diffs[at])))
        gold, predicted = (self._workspace.resolve(it.query) for it in (self._golds[closest], prediction))
        return Diagnosis(
            closest, *diffs[closest], differing_parts(gold, predicted) if gold and predicted else None
        )

    def _tokens(self, statement: Statement) -> list[Leftover]:
        return significant_tokens(statement.source.sql, self._workspace.catalog.names, statement.source.start)
