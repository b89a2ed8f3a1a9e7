"""BIRD's official rules: the same set of rows, with the columns as given."""

from sqlsight.evaluation.rules.base import AnswerKey, Check, RuleSet
from sqlsight.execution.runner import Table
from sqlsight.metrics.alignment import Leeway


class BirdKey(AnswerKey):
    leeway = Leeway(repeats=True)

    @property
    def max_rows(self) -> None:
        """Any number of rows can be the right set, so only the limit on bytes applies."""

    def check(self, result: Table, deadline: float) -> Check:
        return Check(set(result.rows) == set(self.gold.rows))


class BirdRules(RuleSet):
    answer_key = BirdKey
