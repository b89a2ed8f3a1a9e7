"""A query reduced to what exact set match and hardness look at.

Expressions and subqueries are canonical text: equal text means the same thing.
"""

from typing import NamedTuple


class Output(NamedTuple):
    aggregate: str | None
    expression: str


class Condition(NamedTuple):
    negated: bool
    operator: str
    left: str
    subqueries: tuple[str, ...]
    """All that is kept of the right-hand side."""


class Conditions(NamedTuple):
    tests: tuple[Condition, ...] = ()
    connectors: tuple[str, ...] = ()


class Clauses(NamedTuple):
    """With no arguments, the empty query that stands in for one that cannot be parsed."""

    select: tuple[Output, ...] = ()
    tables: tuple[str, ...] = ()
    joins: Conditions = Conditions()
    """Kept only by Spider's grammar, where they reach keywords and subqueries."""
    where: Conditions = Conditions()
    group: tuple[str, ...] = ()
    having: Conditions = Conditions()
    order: tuple[str, ...] = ()
    direction: str | None = None
    limit: bool = False
    key_aggregates: int = 0
    """How many aggregates GROUP BY and ORDER BY hold."""
    set_operator: str | None = None
    next_branch: "Clauses | None" = None

    def all_conditions(self) -> Conditions:
        return Conditions(
            self.joins.tests + self.where.tests + self.having.tests,
            self.joins.connectors + self.where.connectors + self.having.connectors,
        )
