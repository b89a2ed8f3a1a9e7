"""Samples a database down to a number of cells, for models that are given the tables themselves."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import zip_longest
from math import isqrt
from random import Random

import numpy as np

from sqlsight.errors import InputError
from sqlsight.tables.encoded import Column, Indexes, Link, Source, Table, look_up

_ROWS_PER_COLUMN = 4
_SIBLINGS = 3
_KIND_ORDER = ("category", "number", "date", "text", "boolean", "identifier", "list")


def fit_budget(source: Source, budget: int, seed: int) -> Source:
    """A row comes with every row that it refers to, so joins keep their meaning."""
    if sum(table.rows * len(table.columns) for table in source.tables) <= budget:
        return source
    random = Random(f"{seed}/budget")
    filled = [table for table in source.tables if any(map(_worth_keeping, table.columns))]
    columns, left = {}, budget
    for done, table in enumerate(sorted(filled, key=lambda it: it.rows * len(it.columns))):
        share = left // (len(filled) - done)
        columns[table] = _choose_columns(table, source.links, share, random)
        left -= min(share, table.rows * len(columns[table]))
    rows = _choose_rows({table: len(columns[table]) for table in filled}, source.links, budget, random)
    if starved := [table for table in filled if not rows[table]]:
        raise InputError(
            f"A budget of {budget:,} cells leaves no row for {source.name}.{starved[0].name}. Raise it."
        )
    kept = {column: _take(column, sorted(rows[table])) for table in filled for column in columns[table]}
    tables = {
        table: Table(table.name, [kept[it] for it in columns[table]], table.key and kept[table.key])
        for table in filled
    }
    links = [
        Link(tables[link.child], kept[link.column], tables[link.parent], kept[link.target])
        for link in source.links
    ]
    return Source(source.name, list(tables.values()), [link for link in links if link.matched])


def _worth_keeping(column: Column) -> bool:
    return len(column.values) > 0


def _choose_columns(table: Table, links: list[Link], share: int, random: Random) -> list[Column]:
    """The keys, then one of each kind in turn, so that every category still has something to test."""
    usable = list(filter(_worth_keeping, table.columns))
    keys = [it for it in usable if it is table.key or any(it in (link.column, link.target) for link in links)]
    others = [column for column in random.sample(usable, len(usable)) if column not in keys]
    by_kind = [[column for column in others if column.kind == kind] for kind in _KIND_ORDER]
    mixed = [column for turn in zip_longest(*by_kind) for column in turn if column]
    mixed.sort(key=lambda column: len(column.values) < 2 or column.filled < column.missing)
    width = max(isqrt(share // _ROWS_PER_COLUMN), share // table.rows, len(keys) + 1)
    chosen = (keys + mixed)[:width]
    return [column for column in usable if column in chosen]


def _choose_rows(
    widths: dict[Table, int], links: list[Link], budget: int, random: Random
) -> dict[Table, set[int]]:
    generator = np.random.RandomState(random.getrandbits(32))  # Its stream is the same in every NumPy.
    ranks = {table: generator.permutation(table.rows) for table in widths}
    waiting = {table: iter(_preferred_order(table, links, ranks)) for table in widths}
    rows: dict[Table, set[int]] = {table: set() for table in widths}
    parents = {link.parent for link in links}
    while waiting:
        table = min(waiting, key=lambda it: (len(rows[it]) * widths[it], it in parents))
        row = next((int(row) for row in waiting[table] if row not in rows[table]), None)
        needed = set() if row is None else _with_parents(table, row, links, rows)
        cost = sum(widths[owner] for owner, _ in needed)
        if not needed or cost > budget:
            del waiting[table]
            continue
        budget -= cost
        for owner, row in needed:
            rows[owner].add(row)
    return rows


def _preferred_order(table: Table, links: list[Link], ranks: Mapping[Table, Indexes]) -> Indexes:
    """A few rows of one parent, then of the next: at random, hardly any two would share a parent."""
    shuffled = np.argsort(ranks[table])
    own = [link for link in links if link.child is table and link.parent is not table]
    if not own:
        return shuffled
    link = max(own, key=lambda it: it.parent.rows)
    family = look_up(ranks[link.parent], link.parent_rows)
    order = shuffled[np.argsort(family[shuffled], kind="stable")]
    family = family[order]
    among_siblings = np.arange(table.rows) - np.searchsorted(family, family)
    return order[np.lexsort((among_siblings // (2 + family % _SIBLINGS), family < 0))]


def _with_parents(
    table: Table, row: int, links: list[Link], rows: dict[Table, set[int]]
) -> set[tuple[Table, int]]:
    needed, pending = set(), [(table, row)]
    while pending:
        table, row = pending.pop()
        if row >= 0 and row not in rows[table] and (table, row) not in needed:
            needed.add((table, row))
            pending += [(link.parent, int(link.parent_rows[row])) for link in links if link.child is table]
    return needed


def _take(column: Column, rows: list[int]) -> Column:
    codes = column.codes[rows]
    used = np.unique(codes[codes >= 0])
    return replace(
        column, values=column.values.take(used), codes=np.where(codes < 0, -1, used.searchsorted(codes))
    )
