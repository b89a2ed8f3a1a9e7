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
        table, _, name = column.name.rpartition(".")
        if name not in _IMPLICIT_COLUMNS and (table in known or pair.prediction.reads_only_tables):
            owner = f"{known[table]} does not have" if table in known else "none of its tables has"
            yield Difference("unknown_column", f"uses {name}, which {owner}", None, name)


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
        listing(_written(pair, link) for link in _unmet(*sides))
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
        and pair.gold.tables == pair.prediction.tables
        and pair.gold.subqueries == pair.prediction.subqueries
    ):
        yield Difference("wrong_join", f"does not join on {missing}", missing, None)


def join_type(pair: Pair) -> Iterator[Difference]:
    if pair.prediction.outer_joins and not pair.gold.outer_joins:
        yield Difference("join_type", "keeps unmatched rows with an outer join, which the gold does not")
    elif pair.gold.outer_joins and not pair.prediction.outer_joins:
        yield Difference("join_type", "drops the unmatched rows that the gold keeps with an outer join")


def _written(pair: Pair, link: Link) -> str:
    return " = ".join(map(pair.qualified, link))


def _is_unrelated(pair: Pair, link: Link) -> bool:
    """Judged only where the schema declares keys, and never against the gold's own joins."""
    (table, name), (other_table, other_name) = (column.rsplit(".", 1) for column in link)
    if (
        not pair.catalog.stand_ins
        or table == other_table
        or name == other_name
        or not set(link) <= pair.catalog.spelling.keys()
    ):
        return False
    in_gold = link.other in tie_together(map(set, pair.gold.links)).get(link.one, ())
    return not in_gold and not pair.catalog.tied_by_keys(*link)


def _unmet(one: Outline, other: Outline) -> list[Link]:
    """The links between tables that both read, which the other makes neither directly nor through a third."""
    joined = tie_together(map(set, other.links))
    return [
        link
        for link in one.links
        if all(column.rpartition(".")[0] in other.tables for column in link)
        and link.other not in joined.get(link.one, (link.one,))
    ]
