"""The names that a query is resolved against."""

from collections.abc import Iterable, Mapping, Sequence

from sqlsight.records import ForeignKey


class Catalog:
    """A database's tables and columns in lower case. A column is written `table.column`."""

    def __init__(self, tables: Mapping[str, Sequence[str]], foreign_keys: Iterable[ForeignKey] = ()) -> None:
        self.tables = {table.lower(): [name.lower() for name in columns] for table, columns in tables.items()}
        self.names = frozenset(self.tables).union(*self.tables.values())
        columns = [f"{table}.{name}" for table, names in self.tables.items() for name in names]
        self.position = {column: position for position, column in enumerate(columns)}
        pairs = (
            {f"{key.table}.{key.column}".lower(), f"{key.target_table}.{key.target_column}".lower()}
            for key in foreign_keys
        )
        self.key_pairs = [pair for pair in pairs if pair <= self.position.keys()]

        tied: dict[str, set[str]] = {}
        for pair in self.key_pairs:
            group = pair.union(*(tied.get(column, ()) for column in pair))
            tied.update(dict.fromkeys(group, group))
        self.stand_ins = self.first_of_each(tied.values())
        """Columns that foreign keys tie together all count as the first of them."""

    def first_of_each(self, groups: Iterable[set[str]]) -> dict[str, str]:
        return {column: min(group, key=self.position.__getitem__) for group in groups for column in group}
