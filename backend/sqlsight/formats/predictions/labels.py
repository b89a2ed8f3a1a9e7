"""The database names that evaluation scripts attach to a prediction."""

import re
from collections.abc import Collection
from typing import NamedTuple

from sqlsight.formats.folders import folded
from sqlsight.sql.extraction import starts_like_query

_BIRD = re.compile(r"\t?----- bird -----\s*(\S*)\s*\Z")
_PREFIX = re.compile(r"\s*+([\w.-]++) *+\|(?!\|) ?")
# After these, a tab only indents a table or column that shares its name with a database.
_UNFINISHED = re.compile(r"(\b(from|join|by|as|on|and|or|where|select)|[,=(.])\s*\Z", re.IGNORECASE)


class Unlabelled(NamedTuple):
    sql: str
    prefix: str | None
    """Written by the model, so now and then wrong."""
    suffix: str | None


def has_bird_marker(prediction: str) -> bool:
    return bool(_BIRD.search(prediction))


def remove_labels(prediction: str, databases: Collection[str], *, is_sql: bool = True) -> Unlabelled:
    """`databases` are the dataset's, folded."""
    sql, prefix, suffix = prediction, None, None
    if marker := _BIRD.search(sql):
        sql, suffix = sql[: marker.start()], marker[1] or None
    elif "\t" in sql:
        query, tab, name = sql.rstrip().rpartition("\t")
        if tab and folded(name.strip()) in databases and not _UNFINISHED.search(query.rstrip()[-8:]):
            sql, suffix = query, name.strip()
    if (lead := _PREFIX.match(sql)) and (
        folded(lead[1]) in databases or (is_sql and starts_like_query(sql[lead.end() :]))
    ):
        sql, prefix = sql[lead.end() :], lead[1]
    return Unlabelled(sql, prefix, suffix)
