"""Mistakes in which tables are read and how they are joined."""

from collections.abc import Iterator

from sqlsight.records import Difference
from sqlsight.sql.catalog import tie_together
from sqlsight.sql.differences.outline import Link, Outline
from sqlsight.sql.differences.pair import Pair
from sqlsight.sql.differences.wording import listing
from sqlsight.sql.resolved import Term

_IMPLICIT_COLUMNS = ("rowid", "oid", "_rowid_")


def unknown_names(pair: Pair) -> Iterator[Difference]:
    """A name that the gold uses too may be one that the catalog cannot see, such as a function's column."""
    known, in_gold = pair.catalog.spelling, {term.name for term in pair.gold.terms}
    unknown = [
        it for it in pair.prediction.terms if known and it.name not in known and it.name not in in_gold
    ]
    if tables := [term for term in unknown if term.kind == "table"]:
        names = pair.show(*tables)
        yield Difference("unknown_table", f"reads {names}, which the database does not have", None, names)
        return
    for column in (term for term in unknown if term.kind == "column"):
        table, name = pair.catalog.split(column.name)
        if column.node:
            alias = column.node.text("table")
            message = f"uses {alias}.{name}, but no table there goes by the name {alias}"
            yield Difference("unknown_column", message, None, name)
        elif name not in _IMPLICIT_COLUMNS and (table in known or pair.prediction.reads_only_tables):
            yield Difference(
                "unknown_column", f"uses {name}, which {_lacking(pair, table, name)}", None, name
            )


def tables(pair: Pair) -> Iterator[Difference]:
    missing, extra = (
        pair.show(*(Term("table", name) for name in one.tables if name not in other.tables))
        for one, other in ((pair.gold, pair.prediction), (pair.prediction, pair.gold))
    )
    if missing and extra:
        yield Difference("wrong_table", f"reads {extra} where the gold reads {missing}", missing, extra)
    elif missing:
        yield Difference("missing_table", f"does not read {missing}", missing, None)
    elif extra:
        yield Difference("extra_table", f"also reads {extra}", None, extra)
    elif once := pair.show(
        *(Term("table", it) for it in sorted(pair.gold.self_joined - pair.prediction.self_joined))
    ):
        yield Difference("missing_table", f"does not join {once} to itself", once, None)


def join_conditions(pair: Pair) -> Iterator[Difference]:
    missing, extra = (
        listing(_written(pair, link) for link in _unmet(pair, *sides))
        for sides in ((pair.gold, pair.prediction), (pair.prediction, pair.gold))
    )
    if missing and extra:
        yield Difference("wrong_join", f"joins on {extra} where the gold joins on {missing}", missing, extra)
    elif unrelated := listing(
        _written(pair, link) for link in pair.prediction.links if _is_unrelated(pair, link)
    ):
        yield Difference("wrong_join", f"joins on {unrelated}, which no key relates", None, unrelated)
    elif pair.prediction.unjoined and not pair.gold.unjoined:
        # A join without ON pairs every row with every other.
        names = pair.show(*pair.prediction.unjoined)
        yield Difference(
            "missing_join_condition", f"joins {names} without a condition", missing or None, None
        )
    elif (
        missing
        # A column that no table owns is a mistake of its own.
        and not any(column.startswith(".") for link in pair.prediction.links for column in link)
        and pair.gold.tables == pair.prediction.tables
        and pair.gold.subqueries == pair.prediction.subqueries
    ):
        yield Difference("wrong_join", f"does not join on {missing}", missing, None)


def join_type(pair: Pair) -> Iterator[Difference]:
    if pair.prediction.outer_joins and not pair.gold.outer_joins:
        yield Difference("join_type", "keeps unmatched rows with an outer join, which the gold does not")
    elif pair.gold.outer_joins and not pair.prediction.outer_joins:
        yield Difference("join_type", "drops the unmatched rows that the gold keeps with an outer join")
    elif (
        pair.gold.optional != pair.prediction.optional
        and pair.gold.optional
        and pair.prediction.optional
        and set(pair.gold.tables) == set(pair.prediction.tables)
    ):
        wanted, given = (
            pair.show(*(Term("table", name) for name in it.tables if name not in it.optional))
            or "every table"
            for it in (pair.gold, pair.prediction)
        )
        message = f"keeps the unmatched rows of {given} where the gold keeps those of {wanted}"
        yield Difference("join_type", message, wanted, given)


def _lacking(pair: Pair, table: str, name: str) -> str:
    known = pair.catalog.spelling
    if table in known:
        return f"{known[table]} does not have"
    if any(f"{it}.{name}" in known for it in pair.prediction.tables):
        return "is out of reach in that part of the query"
    return "none of its tables has"


def _written(pair: Pair, link: Link) -> str:
    return " = ".join(map(pair.catalog.qualified, link))


def _is_unrelated(pair: Pair, link: Link) -> bool:
    """Judged only where the schema declares keys, and never against the gold's own joins."""
    (table, name), (other_table, other_name) = map(pair.catalog.split, link)
    if (
        not pair.catalog.stand_ins
        or table == other_table
        or name == other_name
        or not set(link) <= pair.catalog.spelling.keys()
    ):
        return False
    in_gold = link.other in tie_together(map(set, pair.gold.links)).get(link.one, ())
    return not in_gold and not pair.catalog.tied_by_keys(*link)


def _unmet(pair: Pair, one: Outline, other: Outline) -> list[Link]:
    """The links between tables that both read, which the other makes neither directly nor through a third."""
    joined = tie_together(map(set, other.links))
    return [
        link
        for link in one.links
        if all(pair.catalog.split(column)[0] in other.tables for column in link)
        and link.other not in joined.get(link.one, (link.one,))
    ]
