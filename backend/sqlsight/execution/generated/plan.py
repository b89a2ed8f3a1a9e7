"""Which tables some queries need, and which values in them would test those queries."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import chain, cycle, islice

from sqlsight.execution.generated.blueprint import Field, Link, Shape
from sqlsight.execution.generated.boundaries import boundary
from sqlsight.execution.generated.domains import Domain, Value
from sqlsight.execution.generated.original import Original
from sqlsight.execution.generated.script import Contents
from sqlsight.sql.cues import Comparison, Cues

_LARGEST_COUNT = 100
_FEWEST_VALUES = 3
_SPARE_ROWS = 12
_MOST_COMPARISONS = 200


@dataclass(slots=True)
class Choices:
    """For one column."""

    domain: Domain
    is_key: bool
    matters: bool
    """Whether a query may read it. The others only make the rows look real."""
    ordinary: list[Value]
    """Real rows' values in their order, and then more. A key's are distinct."""
    varied: list[Value]
    """Distinct values, real where there are enough."""
    passing: list[Value] = field(default_factory=list)
    failing: list[Value] = field(default_factory=list)
    partners: list[Field] = field(default_factory=list)
    """The columns that a query holds it against."""


class Plan:
    def __init__(self, original: Original, read: list[Shape], words: Collection[str], cues: Cues) -> None:
        """`words` are all that the queries contain, in lower case."""
        self._original = original
        self.read = read
        self._fields = {
            f"{table.name}.{name}".lower(): Field(table.name, name)
            for table in read
            for name in table.columns
        }
        links = [*original.blueprint.links, *self._undeclared_links(cues)]
        self.tables = [original.blueprint.tables[it.lower()] for it in _with_ancestors(read, links)]
        names = {it.name for it in self.tables}
        self.links = sorted((it for it in links if it.table in names), key=lambda it: -len(it.columns))
        self.counts = [it for it in dict.fromkeys(cues.counts) if 1 < it <= _LARGEST_COUNT]
        self.real_sizes = {name: len(original.sample(name).examples) for name in names}
        self.repeat_rows = {name for name in names if original.sample(name).repeats_rows}
        self._grouped = {it for column in cues.grouped for it in self._find(column)}
        self.choices = {
            Field(table.name, name): self._choices(table, name, words)
            for table in self.tables
            for name in table.columns
        }
        self.link_from = {
            Field(link.table, name): link
            for link in reversed(self.links)
            if self._can_be_followed(link)
            for name in link.columns
        }
        """A column in several keys takes its values by the widest."""
        self._spellings = {str(it.literal).lower(): str(it.literal) for it in cues.comparisons if it.exact}
        for left, right in self._field_pairs(cues.pairs):
            self.choices[left].partners.append(right)
        for comparison in cues.comparisons[:_MOST_COMPARISONS]:
            for found in self._find(comparison.column) or self._may_lie_behind(comparison):
                for it in self._sources(found):
                    self._aim(self.choices[it], comparison)

    def is_plausible(self, contents: Contents) -> bool:
        """No table that is read has lost all its rows, and no key repeats."""
        if any(self.real_sizes[it.name] and not contents[it.name] for it in self.read):
            return False
        keys = (
            [row[at] for row in contents[table.name] if row[at] is not None]
            for table in self.tables
            for at, name in enumerate(table.columns)
            if self.choices[Field(table.name, name)].is_key
        )
        return all(len(set(cells)) == len(cells) for cells in keys)

    def _choices(self, table: Shape, name: str, words: Collection[str]) -> Choices:
        sample, at = self._original.sample(table.name), list(table.columns).index(name)
        domain, is_key = sample.domains[name], self._is_key(table, name)
        cells = [row[at] for row in sample.examples] or list(islice(domain.fresh(), _FEWEST_VALUES))
        length = max(self.counts, default=0) + _SPARE_ROWS
        if is_key:
            distinct = dict.fromkeys(chain(cells, islice(domain.fresh(), length)))
            cells = [it for it in distinct if it is not None]
        may_be_read = (name.lower(), "*", "natural", *(it.lower() for it in table.computed))
        matters = table in self.read and any(it in words for it in may_be_read)
        varied = domain.values + list(islice(domain.fresh(), _FEWEST_VALUES * (len(domain.values) < 2)))
        ordinary = cells if is_key else list(islice(cycle(cells), length))
        return Choices(domain, is_key, matters, ordinary, varied)

    def _is_key(self, table: Shape, name: str) -> bool:
        """A gold that groups by a foreign key expects it to repeat, though in the real rows it may not."""
        column = Field(table.name, name)
        for link in self._original.blueprint.links:
            is_its_link = (link.table, link.columns) == (table.name, (name,))
            if is_its_link and self._grouped & {column, Field(link.parent, link.targets[0])}:
                return name in table.unique
        return self._original.is_key(column)

    def _can_be_followed(self, link: Link) -> bool:
        """Not if it has a computed column."""
        ends = ((link.table, link.columns), (link.parent, link.targets))
        return all(Field(table, name) in self.choices for table, names in ends for name in names)

    def _find(self, column: str) -> list[Field]:
        """A view's column is taken for any of its name."""
        if column in self._fields:
            return [self._fields[column]]
        return [it for it in self._fields.values() if column.endswith(f".{it.name.lower()}")]

    def _may_lie_behind(self, comparison: Comparison) -> list[Field]:
        """For a computed column, or one that a view renames: all that are read and of the literal's kind."""
        is_number = not isinstance(comparison.literal, str)
        read = ((it, self.choices[it]) for it in self._fields.values())
        return [it for it, choices in read if choices.matters and choices.domain.is_measure == is_number]

    def _field_pairs(self, pairs: list[tuple[str, str]]) -> list[tuple[Field, Field]]:
        found = ((a, b) for left, right in pairs for a in self._find(left) for b in self._find(right))
        return list(dict.fromkeys(it for a, b in found if a != b for it in ((a, b), (b, a))))

    def _undeclared_links(self, cues: Cues) -> Iterator[Link]:
        links = self._original.blueprint.links
        linked = {Field(it.table, column) for it in links for column in it.columns}
        targets = {Field(it.parent, column) for it in links for column in it.targets}
        for source, target in self._field_pairs(cues.joins):
            if source not in linked and source not in targets and self._original.refers_to(source, target):
                yield Link(source.table, (source.name,), target.table, (target.name,))

    def _sources(self, start: Field) -> list[Field]:
        """The column, and those that it takes its values from."""
        found = [start]
        for table, name in found:
            for link in self.links:
                if link.table == table and name in link.columns:
                    target = Field(link.parent, link.targets[link.columns.index(name)])
                    found += [target] if target in self.choices and target not in found else []
        return found

    def _aim(self, choices: Choices, comparison: Comparison) -> None:
        choices.matters = True
        domain = choices.domain
        for aimed, values in zip(
            (choices.passing, choices.failing), boundary(domain, comparison), strict=True
        ):
            aimed += (
                it if comparison.exact else self._respelled(it, domain) for it in values if it is not None
            )

    def _respelled(self, value: Value, domain: Domain) -> Value:
        """Finding 'Oslo' with lower(city) = 'oslo' is no reason to think that the column holds 'oslo'."""
        if not isinstance(value, str):
            return value
        return domain.real_spelling(value) or self._spellings.setdefault(value.lower(), value)


def _with_ancestors(tables: list[Shape], links: list[Link]) -> list[str]:
    """Parents first, unless the keys form a cycle."""
    parents: dict[str, list[str]] = defaultdict(list)
    for link in links:
        parents[link.table] += [link.parent] if link.parent != link.table else []
    found = [it.name for it in tables]
    for table in found:
        found += [it for it in dict.fromkeys(parents[table]) if it not in found]
    try:
        return list(TopologicalSorter({it: parents[it] for it in found}).static_order())
    except CycleError:
        return found
