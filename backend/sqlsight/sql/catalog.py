"""The names that a query is resolved against."""

from collections.abc import Iterable, Mapping, Sequence

from sqlsight.records import ForeignKey


def tie_together(pairs: Iterable[set[str]]) -> dict[str, set[str]]:
    """For each column, all that the pairs tie it to, directly or not."""
    tied: dict[str, set[str]] = {}
    for pair in pairs:
        group = pair.union(*(tied.get(column, ()) for column in pair))
        tied.update(dict.fromkeys(group, group))
    return tied


class Catalog:
    """A database's tables and columns in lower case. A column is written `table.column`."""

    def __init__(
        self,
        tables: Mapping[str, Sequence[str]],
        foreign_keys: Iterable[ForeignKey] = (),
        primary_keys: Iterable[str] = (),
    ) -> None:
        self.tables = {table.lower(): [name.lower() for name in columns] for table, columns in tables.items()}
        self.spelling = {table.lower(): table for table in tables} | {
            f"{table}.{name}".lower(): name for table, columns in tables.items() for name in columns
        }
        """Each table's and column's own name, as the schema writes it."""
        self.primary_keys = frozenset(column.lower() for column in primary_keys)
        self.names = frozenset(self.tables).union(*self.tables.values())
        columns = [f"{table}.{name}" for table, names in self.tables.items() for name in names]
        self.position = {column: position for position, column in enumerate(columns)}
        pairs = (
            {f"{key.table}.{key.column}".lower(), f"{key.target_table}.{key.target_column}".lower()}
            for key in foreign_keys
        )
        self.key_pairs = [pair for pair in pairs if pair <= self.position.keys()]

        self.stand_ins = self.first_of_each(tie_together(self.key_pairs).values())
        """Columns that foreign keys tie together all count as the first of them."""

    def split(self, column: str) -> tuple[str, str]:
        """A column's table and name, either of which may hold dots. The table is empty if it has none."""
        if column in self.position:
            table = column[: -len(self.spelling[column].lower()) - 1]
        else:
            owners = (table for table in self.tables if column.startswith(f"{table}."))
            table = max(owners, key=len, default=column.partition(".")[0])
        return table, column[len(table) + 1 :]

    def qualified(self, column: str) -> str:
        """A column and its table, as the schema spells them."""
        table, name = self.split(column)
        return f"{self.spelling.get(table, table)}.{self.spelling.get(column, name)}".removeprefix(".")

    def tied_by_keys(self, one: str, other: str) -> bool:
        return self.stand_ins.get(one, one) == self.stand_ins.get(other, other)

    def keys_lead_elsewhere(self, one: str, other: str) -> bool:
        """Whether two known columns are each a key of something else. Many real keys are never declared."""
        keys = self.primary_keys | self.stand_ins.keys()
        named_apart = self.split(one)[1] != self.split(other)[1]
        return named_apart and {one, other} <= keys and bool({one, other} & self.stand_ins.keys())

    def first_of_each(self, groups: Iterable[set[str]]) -> dict[str, str]:
        return {column: min(group, key=self.position.__getitem__) for group in groups for column in group}
