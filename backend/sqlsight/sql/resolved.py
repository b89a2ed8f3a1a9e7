"""A query in which every name has been replaced by what it stands for.

An alias or a common table expression is one object wherever it is used, so these form a graph that
can be exponentially smaller than its tree. Walk them with `terms_in` and `selects_in`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from sqlglot.expressions import Expr

Kind = Literal["table", "column", "star", "value", "test", "operator", "function", "aggregate", "query"]

OPPOSITES = {"eq": "neq", "neq": "eq", "gt": "lte", "lte": "gt", "lt": "gte", "gte": "lt"}
"""What a comparison becomes under NOT."""
MIRRORED = {"eq": "eq", "neq": "neq", "gt": "lt", "lt": "gt", "gte": "lte", "lte": "gte"}
"""What it becomes when its sides change places."""


@dataclass(slots=True, eq=False)
class Term:
    kind: Kind
    name: str = ""
    """In lower case, a column as `table.column`; a value as SQL spells it."""
    args: tuple["Term", ...] = ()
    negated: bool = False
    distinct: bool = False
    query: "Select | None" = None
    node: "Expr | None" = None
    """How it was written, where its name does not say."""


class Filter(NamedTuple):
    tests: tuple[Term, ...] = ()
    connectors: tuple[str, ...] = ()
    tree: Term | None = None
    """How AND and OR group the tests, where there is an OR."""


class SortKey(NamedTuple):
    term: Term
    descending: bool | None
    """None where no direction is written."""


@dataclass(slots=True, eq=False)
class Select:
    """As Spider has it, a set operation is a chain whose last branch owns ORDER BY and LIMIT."""

    outputs: tuple[Term, ...]
    distinct: bool
    sources: tuple[Term, ...]
    joins: tuple[Term, ...]
    """The tests that join them, whether written in ON, USING or WHERE."""
    outer_joins: int
    optional: tuple[Term, ...]
    """The sources that an outer join fills with NULLs where they have no match."""
    where: Filter
    group: tuple[Term, ...]
    having: Filter
    order: tuple[SortKey, ...]
    bounds: tuple[Term, ...]
    """LIMIT, and then OFFSET."""
    set_operator: str | None = None
    next_branch: "Select | None" = None

    def terms(self) -> tuple[Term, ...]:
        keys = self.group + tuple(key.term for key in self.order) + self.bounds
        return self.outputs + self.sources + self.joins + self.where.tests + self.having.tests + keys


def terms_in(roots: Iterable[Term]) -> list[Term]:
    """Each once, the roots first, and without entering subqueries."""
    found = list(dict.fromkeys(roots))
    seen = set(found)
    for term in found:
        for arg in term.args:
            if arg not in seen:
                seen.add(arg)
                found.append(arg)
    return found


def parts_of_value(root: Term) -> list[Term]:
    """Itself and what it is computed from, without tests. A scalar subquery stands for what it returns."""
    found, seen = [root], {root}
    for term in found:
        for part in term.query.outputs if term.query else term.args:
            if part.kind != "test" and part not in seen:
                seen.add(part)
                found.append(part)
    return found


def selects_in(query: Select) -> list[Select]:
    """The query itself first, then its branches and subqueries at any depth, each once."""
    found, seen = [query], {query}
    for select in found:
        for inner in (select.next_branch, *(term.query for term in terms_in(select.terms()))):
            if inner is not None and inner not in seen:
                seen.add(inner)
                found.append(inner)
    return found


def branches_of(query: Select | None) -> Iterator[Select]:
    while query is not None:
        yield query
        query = query.next_branch
