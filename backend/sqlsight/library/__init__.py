"""The Python interface. Every command imports it, so what it needs loads only when it is called."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlsight.errors import InputError
from sqlsight.library.arguments import (
    Predictions,
    Questions,
    Sources,
    as_dataset,
    as_files,
    as_place,
    as_sources,
    check_indexes,
)
from sqlsight.library.results import Results
from sqlsight.library.watching import watched
from sqlsight.progress import Progress
from sqlsight.records import Dataset, Rules, ScoringOptions

if TYPE_CHECKING:
    from sqlsight.checklist import Checklist
    from sqlsight.models import Outcome


def evaluate(
    dataset: Questions,
    predictions: Predictions = (),
    *,
    rules: Rules = "standard",
    databases: str | Path | None = None,
    timeout: float = ScoringOptions().timeout,
    keep_distinct: bool = False,
    plug_values: bool = False,
    dialect: str | None = None,
    verify: bool = False,
    lite: bool = False,
    subset: bool = False,
    columns: Mapping[str, str] | None = None,
    diagnose: bool = True,
    progress: Progress | None = None,
) -> Results:
    """Scores prediction files against a dataset: a path, a DataFrame, or what `generate` returns.

    The options are those of `sqlsight evaluate`. A mapping names the runs, and its values may be lists of SQL
    or answers in place of files. Without `diagnose`, scoring is faster and records have no `diff`
    or `differences`.
    Raises InputError for a file or option that cannot be used.
    """
    from sqlsight.evaluation import check_options, score
    from sqlsight.formats import Inputs, ReadOptions, open_inputs, read_runs

    options = ScoringOptions(timeout, keep_distinct, plug_values, dialect, verify)
    check_options([rules], options)
    reading = ReadOptions(as_place(databases), columns or {}, subset, lite)
    check_indexes(dataset, predictions)
    files = as_files(predictions)
    if isinstance(dataset, Dataset) and not files:
        raise InputError("Give one or more prediction files after the dataset.")
    with (
        watched(progress) as progress,
        as_dataset(dataset) as given,
        nullcontext(Inputs(given, read_runs(files, given, reading)))
        if isinstance(given, Dataset)
        else open_inputs(given, files, reading, progress) as inputs,
    ):
        if not inputs.runs:
            raise InputError(
                f"{given} has no prediction column. Name one or more prediction files after it. "
                "If its own `code` or `rows` column holds the predictions, name it a second time."
            )
        runs = score(inputs.dataset, inputs.runs, [rules], options, diagnose=diagnose, progress=progress)
    return Results(inputs.dataset, runs)


def generate(
    sources: Sources,
    *,
    seed: int = 0,
    size: int = 200,
    categories: Sequence[str] = (),
    budget: int | None = None,
    kinds: Mapping[str, str] | None = None,
    dates: str | Mapping[str, str] | None = None,
    decimals: str | Mapping[str, str] | None = None,
    keys: Mapping[str, str] | None = None,
    links: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> "Checklist":
    """A Dataset of tests on your own tables. The options are those of `sqlsight generate`.

    `sources` are files and folders, or a mapping from table names to DataFrames.
    Warns of each column that is kept as written because its numbers or dates cannot be read for certain.
    """
    from sqlsight import checklist

    def by_column(given: str | Mapping[str, str] | None) -> Mapping[str, str]:
        return {checklist.EVERY_COLUMN: given} if isinstance(given, str) else given or {}

    corrections = checklist.Corrections(
        kinds or {}, by_column(dates), by_column(decimals), keys or {}, links or {}
    )
    chosen = [categories] if isinstance(categories, str) else categories
    options = checklist.ChecklistOptions(seed, size, chosen, budget, corrections)
    with watched(progress) as progress, as_sources(sources) as paths:
        generated = checklist.generate(paths, options, progress)
    for table in generated.tables:
        for doubt in table.doubts():
            warnings.warn(doubt, stacklevel=2)
    return generated


def predict(
    dataset: Questions,
    model: str | Callable[..., object],
    output: str | Path,
    *,
    prompt: str | Path | None = None,
    limit: int | None = None,
    databases: str | Path | None = None,
    lite: bool = False,
    columns: Mapping[str, str] | None = None,
    progress: Progress | None = None,
    **settings: Any,
) -> "Outcome":
    """Asks a model the questions, and writes predictions that `evaluate` reads. Called again, it resumes.

    `model` is a function from the prompt to the reply, or a name as for `sqlsight predict`. `settings` are
    those of models.toml, such as `url` and `max_tokens`. The outcome lists questions that got no reply.
    """
    from sqlsight.formats import ReadOptions, open_inputs
    from sqlsight.models import choose_model, run_model

    chosen, path = choose_model(model, settings), Path(output).expanduser()
    reading = ReadOptions(as_place(databases), columns or {}, lite=lite)
    with watched(progress) as progress, as_dataset(dataset) as given:
        if isinstance(given, Dataset):
            return run_model(given, chosen, path, prompt=prompt, limit=limit, progress=progress)
        with open_inputs(given, (), reading, progress) as inputs:
            return run_model(inputs.dataset, chosen, path, prompt=prompt, limit=limit, progress=progress)
