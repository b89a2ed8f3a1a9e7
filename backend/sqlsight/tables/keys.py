"""Keys and the links between tables: as the user says, else as declared, else as seems likely."""

from collections.abc import Iterator

from sqlsight.errors import InputError
from sqlsight.formats.wording import quoted
from sqlsight.tables.corrections import for_column, names_column
from sqlsight.tables.encoded import Column, Link, Source, Table
from sqlsight.tables.names import lower_words, singular
from sqlsight.tables.options import NONE, Corrections

_LEAST_MATCHED = 0.8
_GENERIC = {"id", "key", "code", "no", "number", "name", "index", "rownumber"}


def settle_keys(source: Source, corrections: Corrections) -> None:
    for table in source.tables:
        table.key = _key(table, corrections)
    links = source.links or list(_likely_links(source.tables))
    for table in source.tables:
        for column in table.columns:
            if target := for_column(corrections.links, table.name, column.name):
                links = [link for link in links if link.column is not column]
                links += [] if target == NONE else _chosen_link(source, table, column, target)
    source.links = links
    for link in links:
        for table, column in ((link.child, link.column), (link.parent, link.target)):
            if column.kind == "number" and not for_column(corrections.kinds, table.name, column.name):
                column.kind = "identifier"


def _is_key(column: Column) -> bool:
    return column.is_unique and not column.missing


def _key(table: Table, corrections: Corrections) -> Column | None:
    chosen = {name.casefold(): key for name, key in corrections.keys.items()}.get(table.name.casefold())
    if chosen is None:
        likely = (column for column in table.columns if column.kind == "identifier" and _is_key(column))
        return table.key or next(likely, None)
    if chosen == NONE:
        return None
    for column in table.columns:
        if names_column(chosen, table.name, column.name):
            if not _is_key(column):
                raise InputError(f"{table.name}.{column.name} cannot be a key: values repeat or are missing.")
            return column
    raise InputError(f"The table {quoted(table.name)} has no column {quoted(chosen)} to be its key.")


def _chosen_link(source: Source, child: Table, column: Column, name: str) -> list[Link]:
    for parent in source.tables:
        for target in parent.columns:
            if name.casefold() == f"{parent.name}.{target.name}".casefold():
                if target is column:
                    return []
                refusal = f"{child.name}.{column.name} cannot refer to {name}"
                if not target.is_unique:
                    raise InputError(f"{refusal}, whose values repeat.")
                link = Link(child, column, parent, target)
                if not link.matched:
                    raise InputError(f"{refusal}: they have no value in common.")
                return [link]
    raise InputError(f"{child.name}.{column.name} cannot refer to {quoted(name)}: no such table.column.")


def _likely_links(tables: list[Table]) -> Iterator[Link]:
    """Small integers turn up in any key, so the names must agree as well as the values."""
    targets = [
        (parent, target, _stem(singular(parent.name.lower())), _stem(target.name))
        for parent in tables
        for target in parent.columns
        if _is_key(target) and target.kind in ("identifier", "text")
    ]
    joined: set[tuple[Column, Column]] = set()
    for child in tables:
        for column in child.columns:
            own = _stem(column.name)
            candidates = [
                (entity in own, target is parent.key, Link(child, column, parent, target))
                for parent, target, entity, key in targets
                if parent is not child
                and target.values.type == column.values.type
                and (target, column) not in joined
                and _names_agree(own, entity, key)
                # Two tables' own keys match when both hold the same things, as one sheet per year does.
                and (not column.is_unique or entity in own)
            ]
            for *_, link in sorted(candidates, key=lambda each: each[:2], reverse=True):
                if link.matched >= max(_LEAST_MATCHED * column.filled, 1):
                    joined.add((column, link.target))
                    yield link
                    break


def _stem(name: str) -> str:
    return "".join(lower_words(name))


def _names_agree(own: str, entity: str, key: str) -> bool:
    if own.endswith((entity + key, f"{entity}s{key}")) or own == entity:
        return True
    return key not in _GENERIC and own.endswith(key)
