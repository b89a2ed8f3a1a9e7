"""Reads prediction files into runs."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sqlsight.errors import InputError
from sqlsight.formats.files import read_file
from sqlsight.formats.files.content import Content, Lines, Table
from sqlsight.formats.options import ReadOptions
from sqlsight.formats.predictions.entries import Entry, as_run, one_query, stray_objects_as_text
from sqlsight.formats.predictions.line_entries import came_from_lines, entries_in_lines
from sqlsight.formats.predictions.names import Predictions, list_sources, name_files
from sqlsight.formats.predictions.pairing import pair
from sqlsight.formats.predictions.table_entries import prediction_roles, table_entries
from sqlsight.formats.values import CellError, as_answer
from sqlsight.formats.wording import quoted
from sqlsight.records import Question, Run


class Opened(NamedTuple):
    name: str | None
    content: Content | Sequence[str]


class FileRuns(NamedTuple):
    """The runs in one file. One that neither the user nor the file names has the name ''."""

    path: Path | None
    runs: list[Run]


def open_predictions(predictions: Predictions, options: ReadOptions, table_qa: bool) -> list[Opened]:
    """Refuses what is not predictions at all, before any time goes into the databases."""
    opened = []
    for name, origin in list_sources(predictions):
        content = read_file(origin, options.columns) if isinstance(origin, Path) else origin
        if isinstance(content, Table):
            prediction_roles(content, options.columns, table_qa)
        opened.append(Opened(name, content))
    return opened


def pair_runs(opened: Opened, questions: Sequence[Question], options: ReadOptions) -> FileRuns:
    name, content = opened
    table_qa = bool(questions[0].type)
    if isinstance(content, Lines):
        path, entries = content.path, entries_in_lines(content, questions)
    elif isinstance(content, Table):
        path, entries = content.path, table_entries(content, options.columns, questions)
    else:
        path, entries = None, _entries_in_memory(name, content, table_qa)
    by_run: dict[str | None, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_run[entry.run].append(entry)
    runs = []
    for run, own in by_run.items():
        source = str(path or f"The run {quoted(name)}")
        if len(by_run) > 1:
            source, called = f"{source} (run {quoted(run)})", f"{name}/{run}" if name else run
        else:
            called = name or run
        paired = pair(source, own, questions, options.subset)
        texts = [entry.prediction for entry in paired.values()]
        one_per_line = isinstance(content, Lines) if run is None else came_from_lines(texts)
        runs.append(as_run(called or "", paired, one_per_line=one_per_line))
    return FileRuns(path, runs)


def _entries_in_memory(name: str | None, queries: Sequence[object], table_qa: bool) -> list[Entry]:
    if isinstance(queries, dict) or len(queries) == 0:
        raise InputError(
            f"The run {quoted(name)} must be a file, or a list with one query for each question."
        )
    if table_qa:
        return [Entry(f"item {index}", as_answer(it), kind="answer") for index, it in enumerate(queries)]
    entries = []
    for index, query in enumerate(stray_objects_as_text(queries)):
        try:
            entries.append(Entry(f"item {index}", _query_in_memory(query)))
        except CellError as cause:
            raise InputError(f"The run {quoted(name)}, item {index}: {cause}") from None
    return entries


def _query_in_memory(query: object) -> str:
    if isinstance(query, str | list | tuple | dict):
        return one_query(query)
    # pandas has NaN or NA where a model gave nothing.
    if str(query) in ("None", "nan", "<NA>", "0"):
        return ""
    raise CellError(f"the prediction is of the type {type(query).__name__}, not text. Keep only the query.")


def name_runs(files: Sequence[FileRuns]) -> list[Run]:
    unnamed = [path for path, runs in files if path and not all(run.name for run in runs)]
    names = dict(zip(unnamed, name_files(unnamed), strict=True))
    named = [
        replace(run, name=names[path]) if path and not run.name else run
        for path, runs in files
        for run in runs
    ]
    for name, count in Counter(run.name for run in named).items():
        if count > 1:
            raise InputError(f"{count} runs are called {quoted(name)}. Give each file once, or as NAME=FILE.")
    return named
