"""Finds the table files that table QA's questions name. Typed answers are scored without them."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import filterfalse, islice
from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.formats.archive import Unpacker
from sqlsight.formats.datasets.questions import QuestionSet, with_database_names
from sqlsight.formats.file_search import FileSearch
from sqlsight.formats.files import read_file
from sqlsight.formats.files.content import Table
from sqlsight.formats.files.text import read_text
from sqlsight.formats.folders import children, folded, is_table_file, names_for, walk_folders
from sqlsight.formats.options import ReadOptions
from sqlsight.formats.predictions.table_entries import holds_code
from sqlsight.formats.roles import find_roles
from sqlsight.formats.wording import listed
from sqlsight.records import Database, Dataset, Question, Run

FULL_TABLE, LITE_TABLE, TABLE_INFO = "all.parquet", "sample.parquet", "info.yml"
UNNAMED = "table"
_DOMAINS = (
    "Business",
    "Health",
    "Social Networks and Surveys",
    "Sports and Entertainment",
    "Travel and Locations",
)
_DOMAIN = re.compile(r"""^domain:[ \t"']*([^\r\n"']*)""", re.IGNORECASE | re.MULTILINE)
_LARGEST_RUN_BYTES = 20_000_000


class TableSearch(FileSearch):
    def __init__(
        self,
        dataset: Path,
        root: Path | None,
        options: ReadOptions,
        unpacker: Unpacker,
        inputs: Collection[Path],
    ) -> None:
        """`inputs` are files that are no tables."""
        super().__init__(dataset, root, options.databases, unpacker)
        self._lite = options.lite
        self._inputs = {path.resolve() for path in (dataset, *inputs)}
        if self._file and not is_table_file(self._file):
            raise InputError(
                f"--databases: {options.databases} is not a table file, such as CSV or Parquet, or a folder."
            )

    def complete(self, found: QuestionSet) -> Dataset:
        questions = with_database_names(self._dataset, found.questions, self._only_name)
        names = list(dict.fromkeys(question.database for question in questions))
        places = self._locate(names)
        tables = {name: self._table_at(place) for name, place in places.items()}
        domains = {name: _domain(place) for name, place in places.items()}
        return Dataset(
            _with_domains(questions, domains),
            {name: Database(path.absolute()) for name, path in tables.items() if path.is_file()},
            found.benchmark,
        )

    def _only_name(self) -> str:
        if self._file:
            return self._file.stem
        for folder in self._containers():
            files = list(islice(filterfalse(_is_run_or_dataset, self._tables_in(folder)), 2))
            if files:
                return files[0].stem if len(files) == 1 else UNNAMED
        return UNNAMED

    def _locate(self, names: Sequence[str]) -> dict[str, Path]:
        """Each name's file, or its folder in DataBench's layout."""
        if self._file:
            return dict.fromkeys(names_for(self._file, names), self._file)
        found: dict[str, Path] = {}
        for folder in self._containers():
            here = {
                spell(name): path
                for spell in (folded, str)
                for path in self._tables_in(folder)
                for name in (path.stem, path.name)
            }
            for name in names:
                if any((folder / name / file).is_file() for file in (FULL_TABLE, LITE_TABLE, TABLE_INFO)):
                    found.setdefault(name, folder / name)
                elif not self._lite and (path := here.get(name) or here.get(folded(name))):
                    found.setdefault(name, path)
            if len(found) == len(names):
                break
        return {name: found[name] for name in names if name in found}

    def _tables_in(self, folder: Path) -> list[Path]:
        """Parquet comes last, and so wins: it alone keeps the columns' types."""
        if not self._given and folder.resolve() == self._dataset.resolve().parent.parent:
            return []
        files = [it for it in children(folder) if is_table_file(it) and it.resolve() not in self._inputs]
        return sorted(files, key=lambda path: path.suffix == ".parquet")

    def _table_at(self, place: Path) -> Path:
        return place / (LITE_TABLE if self._lite else FULL_TABLE) if place.is_dir() else place

    def _containers(self) -> Iterator[Path]:
        if self._given:
            yield from walk_folders(self._given)
            return
        home = self._dataset.absolute() if self._dataset.is_dir() else self._dataset.absolute().parent
        near = [it for it in children(home) if re.search(r"database|^(data|tables)$", it.name.lower())]
        yield from (it for it in near if it.is_dir())
        yield home
        if self._root:
            yield from walk_folders(self._root)
        # DataBench keeps its QA files inside a table's folder, or in a folder beside `data`.
        yield from (it for it in (home.parent, home.parent / "data") if it.is_dir())


def check_code_has_tables(dataset: Dataset, runs: Sequence[Run]) -> None:
    code = next((run for run in runs if run.kind == "code"), None)
    if code and not dataset.databases:
        names = listed(dict.fromkeys(question.database for question in dataset.questions))
        raise InputError(
            f"The run {code.name!r} is code, and none of the tables that it runs on ({names}) was found. "
            f"Give the table's file, or the folder that holds <name>.csv, <name>.parquet or "
            f"<name>/{FULL_TABLE}, with --databases."
        )


def _is_run_or_dataset(path: Path) -> bool:
    """Other runs often lie beside the questions, and must not pass for their one table."""
    with suppress(InputError):
        if path.stat().st_size <= _LARGEST_RUN_BYTES and isinstance(table := read_file(path, {}), Table):
            roles = find_roles(table.header, {})
            return holds_code(table, roles) or not roles.keys().isdisjoint(("prediction", "answer"))
    return False


def _domain(place: Path) -> str | None:
    info = place / TABLE_INFO
    found = _DOMAIN.search(read_text(info)) if info.is_file() and info.stat().st_size else None
    if not found or not (name := found[1].strip()):
        return None
    # The published files cut some names short.
    return next((domain for domain in _DOMAINS if name in domain), name)


def _with_domains(questions: Sequence[Question], domains: dict[str, str | None]) -> tuple[Question, ...]:
    if not any(domains.values()):
        return tuple(questions)
    return tuple(
        replace(it, columns={**it.columns, "domain": it.columns.get("domain") or domains.get(it.database)})
        for it in questions
    )
