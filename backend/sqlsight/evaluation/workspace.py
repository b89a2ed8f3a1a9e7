"""One database as the rule sets see it, with each query parsed once."""

from functools import cached_property
from typing import TYPE_CHECKING

from sqlsight.execution.runner import QueryRunner
from sqlsight.execution.schema import read_schema
from sqlsight.records import Database
from sqlsight.sql.catalog import Catalog

if TYPE_CHECKING:
    from sqlsight.sql.analysis import Analysis


class Workspace:
    def __init__(self, database: Database | None, runner: QueryRunner) -> None:
        self.runner = runner
        self.paths = (database.path, *database.suite) if database else ()
        self.database = database
        self._resolved: dict[str, Analysis | None] = {}

    @cached_property
    def catalog(self) -> Catalog:
        if self.database is None:
            return Catalog({})
        schema, keys = read_schema(self.database.path), self.database.foreign_keys
        tables = {
            it.name: [column.name for column in it.columns] for it in schema.tables + schema.system_tables
        }
        primary = (
            f"{it.name}.{column.name}" for it in schema.tables for column in it.columns if column.primary_key
        )
        return Catalog(tables, schema.foreign_keys if keys is None else keys, primary)

    def resolve(self, sql: str) -> "Analysis | None":
        if sql not in self._resolved:
            # Importing sqlglot takes a good part of a whole run under Spider's rules, which can do without.
            from sqlsight.sql.analysis import analyse

            self._resolved[sql] = analyse(sql, self.catalog)
        return self._resolved[sql]
