"""How a prediction departs from its gold, in words."""

from sqlsight.records import Difference
from sqlsight.sql.catalog import Catalog
from sqlsight.sql.differences.clauses import distinct, grouping, limit, nesting, set_operations
from sqlsight.sql.differences.conditions import conditions, connectors
from sqlsight.sql.differences.outline import Outline
from sqlsight.sql.differences.outputs import division, outputs
from sqlsight.sql.differences.pair import Pair
from sqlsight.sql.differences.sorting import sorting
from sqlsight.sql.differences.tables import join_conditions, join_type, tables, unknown_names

RULES = (
    unknown_names,
    tables,
    join_conditions,
    join_type,
    outputs,
    division,
    conditions,
    connectors,
    grouping,
    sorting,
    limit,
    set_operations,
    nesting,
    distinct,
)


def find_differences(gold: Outline, prediction: Outline, catalog: Catalog) -> list[Difference]:
    pair = Pair(gold, prediction, catalog)
    return [difference for rule in RULES for difference in rule(pair)]
