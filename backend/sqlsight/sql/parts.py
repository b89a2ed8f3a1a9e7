"""Which parts of two queries differ, for the dashboard's statistics."""

from collections import Counter
from typing import TYPE_CHECKING

from sqlsight.records import PARTS, Part
from sqlsight.sql.canonical import Canon, value_text
from sqlsight.sql.exact_match import match_clauses
from sqlsight.sql.resolved import Select, selects_in, terms_in

if TYPE_CHECKING:
    from sqlsight.sql.analysis import Analysis


def differing_parts(gold: "Analysis", prediction: "Analysis") -> tuple[Part, ...]:
    failed = match_clauses(gold.clauses, prediction.clauses).failed
    wanted, given = _ignored_by_exact_match(gold.select), _ignored_by_exact_match(prediction.select)
    differs: dict[Part, bool] = {
        "select": "select" in failed,
        "where": "where" in failed or "and_or" in failed,
        "group": "group" in failed,
        "order": "order" in failed,
        "iuen": "iuen" in failed,
        "keywords": "keywords" in failed,
        "tables": sorted(gold.clauses.tables) != sorted(prediction.clauses.tables),
    }
    return tuple(part for part in PARTS if differs.get(part) or wanted.get(part) != given.get(part))


def _ignored_by_exact_match(query: Select) -> dict[Part, object]:
    selects, canon = selects_in(query), Canon({}, details=False)
    terms = terms_in(term for select in selects for term in select.terms())
    return {
        "keywords": sum(select.distinct for select in selects) + sum(term.distinct for term in terms),
        "iuen": sum(select.set_operator == "union all" for select in selects),
        "joins": (
            Counter(canon(it) for select in selects for it in select.joins),
            sum(it.outer_joins for it in selects),
        ),
        "values": Counter(value_text(term) for term in terms if term.kind == "value"),
    }
