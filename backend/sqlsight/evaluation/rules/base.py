"""What a rule set may vary, and how it behaves where it does not."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from sqlsight.evaluation.statement import Statement
from sqlsight.evaluation.workspace import Workspace
from sqlsight.execution.runner import Table
from sqlsight.metrics.alignment import Leeway
from sqlsight.metrics.matching import Target
from sqlsight.records import Flag, ScoringOptions
from sqlsight.sql.clauses import Clauses

ALWAYS_ALLOWED_ROWS = 100_000
ROWS_PER_GOLD_ROW = 10


class Runner(Protocol):
    def run(self, path: Path, sql: str, max_rows: int | None = None) -> Table: ...


class Check(NamedTuple):
    passed: bool
    flags: tuple[Flag, ...] = ()


class AnswerKey(ABC):
    """One gold's result on one database file. Raises QueryError if the gold fails."""

    ordered = False
    """Whether the order of rows counts."""
    leeway: Leeway

    def __init__(self, sql: str, path: Path, runner: Runner) -> None:
        self.sql, self.path, self.runner = sql, path, runner
        self.gold = runner.run(path, sql)

    @property
    def flags(self) -> tuple[Flag, ...]:
        return () if self.gold.rows else ("gold_empty",)

    @property
    def max_rows(self) -> int | None:
        return max(ALWAYS_ALLOWED_ROWS, ROWS_PER_GOLD_ROW * len(self.gold.rows))

    @property
    def target(self) -> Target:
        """All that `check` accepts."""
        return (Target.ordered if self.ordered else Target.unordered)(self.gold.rows)

    @abstractmethod
    def check(self, result: Table, deadline: float) -> Check: ...


class Submission(NamedTuple):
    """A prediction as a rule set reads it."""

    sql: str
    clauses: Clauses | None
    flags: tuple[Flag, ...] = ()


class RuleSet:
    answer_key: type[AnswerKey]

    def __init__(self, workspace: Workspace, options: ScoringOptions) -> None:
        self.workspace, self.options = workspace, options

    def clauses(self, statement: Statement) -> Clauses | None:
        resolved = self.workspace.resolve(statement.query)
        return resolved.clauses if resolved else None

    def read_gold(self, gold: Statement) -> Submission:
        return Submission(gold.text, self.clauses(gold))

    def read_prediction(self, prediction: Statement, gold: Statement, *, one_per_line: bool) -> Submission:
        return Submission(prediction.text, self.clauses(prediction))

    def rewrites(self, prediction: str, gold: str) -> Iterator[str]:
        """Other queries that earn the prediction a pass if one of them matches."""
        return iter(())
