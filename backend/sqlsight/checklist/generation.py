"""From a user's tables to a dataset of tests."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sqlsight.checklist.balance import choose_tests
from sqlsight.checklist.budget import fit_budget
from sqlsight.checklist.categories import CATEGORIES
from sqlsight.checklist.draw import subjects_of
from sqlsight.checklist.options import MAX_SIZE, ChecklistOptions
from sqlsight.checklist.output import write_checklist
from sqlsight.checklist.storing import store
from sqlsight.errors import InputError
from sqlsight.formats.wording import listed, quoted
from sqlsight.progress import Progress, silent
from sqlsight.records import Database, Dataset, Question
from sqlsight.tables.description import TableDescription, describe
from sqlsight.tables.options import Corrections
from sqlsight.tables.sources import read_sources


class _Scratch:
    """A folder that is removed when nothing refers to it any more."""

    def __init__(self, parent: Path | None) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="sqlsight-", dir=parent))
        weakref.finalize(self, _remove, self.path, os.getpid())


def _remove(folder: Path, owner: int) -> None:
    # The scorer forks, and its workers collect garbage too.
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


@dataclass(frozen=True, slots=True, repr=False)
class Checklist(Dataset):
    """The databases that were made for it exist for as long as it does."""

    tables: tuple[TableDescription, ...] = ()
    """The sources as they were read, before any sampling."""
    gaps: Mapping[str, str] = field(default_factory=dict)
    """Why a category has no tests."""
    sources: tuple[Path, ...] = ()
    _scratch: _Scratch | None = field(default=None, compare=False)

    def write(self, folder: str | Path, *, replace: bool = False) -> None:
        """As questions.jsonl and databases/, whole or not at all."""
        write_checklist(self, Path(folder), self.sources, replace)

    def __repr__(self) -> str:
        return f"<Checklist of {len(self.questions):,} tests on {listed(self.databases)}>"


def inspect(
    paths: Sequence[Path], corrections: Corrections, progress: Progress = silent
) -> list[TableDescription]:
    """What `generate` would make of the sources. Nothing is written."""
    return [table for source in read_sources(paths, corrections, progress) for table in describe(source)]


def check_options(options: ChecklistOptions) -> None:
    for category in options.categories:
        if category not in CATEGORIES:
            raise InputError(f"No category is called {quoted(category)}. There are {', '.join(CATEGORIES)}.")
    if not 1 <= options.size <= MAX_SIZE:
        raise InputError(f"The size must be from 1 to {MAX_SIZE:,} tests, not {options.size:,}.")
    if options.budget is not None and options.budget < 1:
        raise InputError(f"The budget must be a positive number of cells, not {options.budget:,}.")


def generate(
    paths: Sequence[Path],
    options: ChecklistOptions,
    progress: Progress = silent,
    *,
    within: Path | None = None,
    name: str | None = None,
) -> Checklist:
    """New databases go in a temporary folder, which is `within` the system's unless another is given.

    Several table files make a database that is called `name`, or else after their folder.
    """
    check_options(options)
    sources = read_sources(paths, options.corrections, progress, name)
    tables = tuple(table for source in sources for table in describe(source))
    originals = tuple(source.path for source in sources if source.path)
    if options.budget is not None:
        sources = [fit_budget(source, options.budget, options.seed) for source in sources]
    subjects = [subject for source in sources for subject in subjects_of(source) if subject.table.rows]
    if not subjects:
        raise InputError(f"{', '.join(map(str, paths))}: no table has any rows, so there is nothing to ask.")
    categories = [name for name in CATEGORIES if name in (options.categories or CATEGORIES)]
    chosen, gaps = choose_tests(subjects, categories, options.size, options.seed, progress)
    if not chosen:
        raise InputError("No test can be made. " + " ".join(f"{name}: {why}." for name, why in gaps.items()))
    scratch, databases = _Scratch(within), {}
    for source in sources:
        if any(each.subject.source is source for each in chosen):
            databases[source.name] = Database(source.path or scratch.path / f"{source.name}.sqlite")
            if source.path is None:
                store(source, databases[source.name].path, progress)
    questions = tuple(
        Question(
            test.question,
            (test.sql,),
            subject.source.name,
            id=number,
            columns={"category": category, "table": subject.table.name},
        )
        for number, (category, subject, test) in enumerate(chosen)
    )
    return Checklist(questions, databases, tables=tables, gaps=gaps, sources=originals, _scratch=scratch)
