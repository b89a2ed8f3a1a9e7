"""Which parts of two queries differ, for the dashboard's statistics."""

from typing import TYPE_CHECKING

from sqlsight.records import PARTS, Part
from sqlsight.sql.exact_match import match_clauses

if TYPE_CHECKING:
    from sqlsight.sql.resolve import ResolvedQuery


def differing_parts(gold: "ResolvedQuery", prediction: "ResolvedQuery") -> tuple[Part, ...]:
    failed = match_clauses(gold.clauses, prediction.clauses).failed
    differs: dict[Part, bool] = {
        "select": "select" in failed,
        "where": "where" in failed or "and_or" in failed,
        "group": "group" in failed,
        "order": "order" in failed,
        "iuen": "iuen" in failed,
        "keywords": "keywords" in failed or gold.distincts != prediction.distincts,
        "tables": sorted(gold.clauses.tables) != sorted(prediction.clauses.tables),
        "joins": gold.joins != prediction.joins,
        "values": gold.values != prediction.values,
    }
    return tuple(part for part in PARTS if differs[part])
