"""Everything that is worked out about one query, once."""

from typing import NamedTuple

from sqlsight.sql.catalog import Catalog
from sqlsight.sql.clauses import Clauses
from sqlsight.sql.reduction import reduce_to_clauses
from sqlsight.sql.resolve import resolve
from sqlsight.sql.resolved import Select


class Analysis(NamedTuple):
    select: Select
    clauses: Clauses


def analyse(sql: str, catalog: Catalog) -> Analysis | None:
    """None where the text is not a query that can be parsed, or its tree cannot be walked."""
    try:
        select = resolve(sql, catalog)
        return Analysis(select, reduce_to_clauses(select, catalog)) if select else None
    except Exception:  # sqlglot also builds trees from SQL that is not valid, in shapes without number.
        return None
