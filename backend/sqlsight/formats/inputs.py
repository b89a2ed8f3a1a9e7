"""From the paths that a user gives to a dataset with its runs."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.formats.archive import Unpacker
from sqlsight.formats.bundle import MANIFEST, read_bundle
from sqlsight.formats.databases import DatabaseSearch
from sqlsight.formats.dataset_folder import dataset_in
from sqlsight.formats.datasets import read_question_set
from sqlsight.formats.datasets.databench import read_table_folders
from sqlsight.formats.datasets.questions import QuestionSet, with_database_names
from sqlsight.formats.files import naming_os_errors, read_file
from sqlsight.formats.files.content import Content, Lines, Table
from sqlsight.formats.folders import is_sqlite
from sqlsight.formats.options import ReadOptions
from sqlsight.formats.predictions import FileRuns, Opened, name_runs, open_predictions, pair_runs
from sqlsight.formats.predictions.names import Predictions
from sqlsight.formats.roles import check_named_columns, check_roles
from sqlsight.formats.table_files import TableSearch, check_code_has_tables
from sqlsight.formats.wording import DATASET_FIRST, NO_LITE
from sqlsight.progress import Progress, silent
from sqlsight.records import Dataset, Run


@dataclass(frozen=True, slots=True)
class Inputs:
    dataset: Dataset
    runs: list[Run]


@contextmanager
def open_inputs(
    dataset: str | Path, predictions: Predictions, options: ReadOptions, progress: Progress = silent
) -> Iterator[Inputs]:
    """The databases of a zip exist until this closes."""
    check_roles(options.columns)
    path = Path(dataset).expanduser()
    with Unpacker(progress) as unpacker:
        with naming_os_errors(path):
            inputs = _read_inputs(path, predictions, options, unpacker, progress)
        yield inputs


def read_runs(predictions: Predictions, dataset: Dataset, options: ReadOptions) -> list[Run]:
    check_roles(options.columns)
    opened = open_predictions(predictions, options, dataset.table_qa)
    _check_columns(options, [each.content for each in opened])
    runs = name_runs([pair_runs(each, dataset.questions, options) for each in opened])
    check_code_has_tables(dataset, runs)
    return runs


def _read_inputs(
    given: Path, predictions: Predictions, options: ReadOptions, unpacker: Unpacker, progress: Progress
) -> Inputs:
    if is_sqlite(given):
        raise InputError(f"{given} is a database. Give the questions first, and this file with --databases.")
    path = unpacker.open(given)
    root = path if path.is_dir() else None
    if root:
        path = dataset_in(root, options.columns)
    if path.name == MANIFEST:
        if options.lite:
            raise InputError(f"{given} is an export, which has no lite version. {NO_LITE}")
        dataset, runs = read_bundle(path)
        opened = open_predictions(predictions, options, dataset.table_qa)
        _check_columns(options, [each.content for each in opened])
    else:
        content = None if path.is_dir() else read_file(path, options.columns)
        found = read_question_set(content, options) if content else read_table_folders(path, options)
        table_qa, runs = bool(found.questions[0].type), found.runs
        opened = open_predictions(predictions, options, table_qa)
        _check_columns(options, [content, *(each.content for each in opened)])
        if content is None or table_qa:
            given_files = [it.path for _, it in opened if isinstance(it, Lines | Table)]
            tables = TableSearch(path, root, options, unpacker, given_files)
            dataset = replace(tables.complete(found), lite=options.lite)
        else:
            _refuse_swapped_line_files(content, opened)
            search = DatabaseSearch(path, root, options.databases, unpacker)
            dataset = _with_databases(content, found, search, progress)
    files = [pair_runs(each, dataset.questions, options) for each in opened]
    given_again = any(file.path and file.path.samefile(path) for file in files)
    runs = name_runs(files if given_again else [FileRuns(path, runs), *files])
    check_code_has_tables(dataset, runs)
    return Inputs(dataset, runs)


def _with_databases(
    content: Content, found: QuestionSet, search: DatabaseSearch, progress: Progress
) -> Dataset:
    questions = with_database_names(content.path, found.questions, search.only_name)
    databases = search.find(list(dict.fromkeys(question.database for question in questions)), progress)
    dataset = Dataset(tuple(questions), databases, found.benchmark)
    if isinstance(content, Lines) and found.benchmark and _has_bird_layout(dataset):
        return replace(dataset, benchmark="bird")
    return dataset


def _check_columns(options: ReadOptions, contents: Sequence[object]) -> None:
    tables = [content for content in contents if isinstance(content, Table)]
    check_named_columns(options.columns, [name for table in tables for name in table.header])


def _refuse_swapped_line_files(dataset: Content, opened: Sequence[Opened]) -> None:
    """Gold and predictions can have the same form, and then only their names tell."""
    name = f"{dataset.path.parent.name}/{dataset.path.name}".lower()
    if isinstance(dataset, Lines) and "pred" in name and "gold" not in dataset.path.name.lower():
        for _, content in opened:
            if isinstance(content, Lines) and "gold" in content.path.name.lower():
                raise InputError(f"{dataset.path} and {content.path} seem to be swapped. {DATASET_FIRST}")


def _has_bird_layout(dataset: Dataset) -> bool:
    return any(
        (database.path.parent / "database_description").is_dir()
        or database.path.parent.parent.name in ("dev_databases", "train_databases")
        for database in dataset.databases.values()
    )
