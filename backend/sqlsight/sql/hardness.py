"""Spider's four levels of difficulty, counted as its evaluator counts them."""

from sqlsight.records import Hardness
from sqlsight.sql.clauses import Clauses


def hardness(query: Clauses) -> Hardness:
    clauses, nested, plurals = _clauses(query), _nested_queries(query), _plurals(query)
    if nested == 0:
        if clauses <= 1 and plurals == 0:
            return "easy"
        if (clauses <= 1 and plurals <= 2) or (clauses <= 2 and plurals <= 1):
            return "medium"
        if (clauses <= 2 and plurals > 2) or (clauses == 3 and plurals <= 2):
            return "hard"
    return "hard" if clauses <= 1 and nested <= 1 and plurals == 0 else "extra"


def _clauses(query: Clauses) -> int:
    conditions = query.all_conditions()
    return (
        sum(map(bool, (query.where.tests, query.group, query.order, query.limit)))
        + max(len(query.tables) - 1, 0)
        + conditions.connectors.count("or")
        + sum(test.operator == "like" for test in conditions.tests)
    )


def _nested_queries(query: Clauses) -> int:
    return sum(len(test.subqueries) for test in query.all_conditions().tests) + bool(query.set_operator)


def _plurals(query: Clauses) -> int:
    # The official count takes negations and HAVING's connectors for aggregates, and misses HAVING's own.
    aggregates = (
        sum(output.aggregate is not None for output in query.select)
        + query.key_aggregates
        + sum(test.negated for test in query.where.tests + query.having.tests)
        + len(query.having.connectors)
    )
    return sum(n > 1 for n in (aggregates, len(query.select), len(query.where.tests), len(query.group)))
