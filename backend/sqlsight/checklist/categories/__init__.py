"""The kinds of test. Each makes one from a Draw, or raises UnfitError with the reason why it cannot."""

from collections.abc import Callable

from sqlsight.checklist.categories.aggregate import aggregate
from sqlsight.checklist.categories.dates import dates
from sqlsight.checklist.categories.distinct_one import distinct_one
from sqlsight.checklist.categories.distinct_several import distinct_several
from sqlsight.checklist.categories.distinct_where import distinct_where
from sqlsight.checklist.categories.group_by import group_by
from sqlsight.checklist.categories.having import having
from sqlsight.checklist.categories.join import join
from sqlsight.checklist.categories.many_to_many import many_to_many
from sqlsight.checklist.categories.nested import nested
from sqlsight.checklist.categories.nulls import nulls
from sqlsight.checklist.categories.order_by import order_by
from sqlsight.checklist.categories.order_by_project import order_by_project
from sqlsight.checklist.categories.order_by_where import order_by_where
from sqlsight.checklist.categories.select_add_column import select_add_column
from sqlsight.checklist.categories.select_all import select_all
from sqlsight.checklist.categories.select_random_columns import select_random_columns
from sqlsight.checklist.categories.set_operation import set_operation
from sqlsight.checklist.categories.top_k import top_k
from sqlsight.checklist.categories.where_category import where_category
from sqlsight.checklist.categories.where_number import where_number
from sqlsight.checklist.categories.where_project import where_project
from sqlsight.checklist.draw import Draw, Test

CATEGORIES: dict[str, Callable[[Draw], Test]] = {
    category.__name__: category
    for category in (
        select_all,
        select_add_column,
        select_random_columns,
        distinct_one,
        distinct_several,
        where_category,
        where_number,
        order_by,
        where_project,
        distinct_where,
        order_by_project,
        order_by_where,
        aggregate,
        group_by,
        having,
        nulls,
        dates,
        top_k,
        join,
        many_to_many,
        nested,
        set_operation,
    )
}
