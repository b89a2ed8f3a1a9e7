"""What each name in a query refers to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlsight.sql.resolved import Term


class Source(NamedTuple):
    """A table, subquery or common table expression in FROM."""

    term: Term
    columns: Mapping[str, Term]


@dataclass(slots=True)
class Scope:
    parent: "Scope | None" = None
    sources: list[tuple[str, Source]] = field(default_factory=list)
    """With the name that each goes by."""
    common_tables: dict[str, Source] = field(default_factory=dict)
    output_aliases: dict[str, Term] = field(default_factory=dict)

    def column(self, qualifier: str, name: str) -> Term | None:
        for scope in self._outwards():
            for alias, source in scope.sources:
                if qualifier in ("", alias) and name in source.columns:
                    return source.columns[name]
            if not qualifier and name in scope.output_aliases:
                return scope.output_aliases[name]
        return None

    def source(self, alias: str) -> Source | None:
        return next((it for scope in self._outwards() for name, it in scope.sources if name == alias), None)

    def common_table(self, name: str) -> Source | None:
        return next((it.common_tables[name] for it in self._outwards() if name in it.common_tables), None)

    def _outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.parent
