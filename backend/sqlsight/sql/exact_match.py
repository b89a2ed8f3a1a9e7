"""Exact set match: two queries agree clause by clause, whatever their values and their order."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from sqlsight.records import COMPONENTS, ClauseMatch, Component
from sqlsight.sql.clauses import Clauses


class _Profile(NamedTuple):
    components: tuple[object, ...]
    """One per component: equal where it matches, and falsy where the query lacks it."""
    tables: list[str]


def _keywords(query: Clauses) -> set[str]:
    conditions = query.all_conditions()
    present = {
        "where": query.where.tests,
        "group": query.group,
        "having": query.having.tests,
        "order": query.order,
        "limit": query.limit,
        "or": "or" in conditions.connectors,
        "not": any(test.negated for test in conditions.tests),
    }
    return (
        {keyword for keyword, used in present.items() if used}
        | {test.operator for test in conditions.tests if test.operator in ("in", "like")}
        | {word for word in (query.direction, query.set_operator) if word}
    )


_COMPONENTS: dict[Component, Callable[[Clauses], object]] = {
    "select": lambda query: sorted((output.expression, output.aggregate or "") for output in query.select),
    "select_no_agg": lambda query: sorted(output.expression for output in query.select),
    "where": lambda query: sorted(query.where.tests),
    "where_no_op": lambda query: sorted(test.left for test in query.where.tests),
    "group_no_having": lambda query: sorted(column.rpartition(".")[2] for column in query.group),
    "group": lambda query: query.group and (query.group, query.having),
    "order": lambda query: query.order and (query.order, query.direction, query.limit),
    "and_or": lambda query: set(query.where.connectors),
    "iuen": lambda query: query.next_branch and (query.set_operator, _profile(query.next_branch)),
    "keywords": _keywords,
}


def _profile(query: Clauses) -> _Profile:
    return _Profile(tuple(_COMPONENTS[name](query) for name in COMPONENTS), sorted(query.tables))


@lru_cache(64)  # Values are no part of clauses, so one gold's predictions often have the same.
def match_clauses(gold: Clauses, prediction: Clauses) -> ClauseMatch:
    wanted = _profile(gold)
    given = wanted if prediction == gold else _profile(prediction)
    failed, in_gold, in_prediction = [], [], []
    for name, of_gold, of_prediction in zip(COMPONENTS, wanted.components, given.components, strict=True):
        matches = of_gold == of_prediction
        if name == "and_or":
            # The official tables count every match here, and swap the two sides of a mismatch.
            of_gold, of_prediction = (True, True) if matches else (of_prediction, of_gold)
        if not matches:
            failed.append(name)
        if of_gold:
            in_gold.append(name)
        if of_prediction:
            in_prediction.append(name)
    return ClauseMatch(wanted == given, tuple(failed), tuple(in_gold), tuple(in_prediction))
