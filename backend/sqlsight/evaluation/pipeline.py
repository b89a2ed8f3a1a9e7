"""From a dataset and its runs to their results."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from itertools import chain
from typing import get_args

from sqlsight.errors import InputError
from sqlsight.evaluation.batch import Batch, Method, Scored, plan_batches
from sqlsight.evaluation.processes.pools import Pool, local_pool
from sqlsight.evaluation.rules import RULE_SETS
from sqlsight.progress import Progress, silent
from sqlsight.records import Dataset, Result, Rules, Run, ScoredRun, ScoringOptions, Verdict

MAX_TIMEOUT = 86_400


def score(
    dataset: Dataset,
    runs: Sequence[Run],
    rules: Sequence[Rules],
    options: ScoringOptions,
    *,
    diagnose: bool = True,
    progress: Progress = silent,
    pool: Pool = local_pool,
) -> list[ScoredRun]:
    """Without `diagnose`, results hold verdicts alone, which is all that a summary needs."""
    check_options(rules, options)
    check_fit(dataset, rules, options)
    results = [_excluded(dataset, run, rules) for run in runs]
    total = sum(len(run.predictions) for run in runs)
    with closing(pool(plan_batches(dataset, runs), Method(tuple(rules), options, diagnose))) as batches:
        for finished in batches:
            if finished:
                _collect(*finished, runs, results)
            progress("Scoring", sum(map(len, results)), total)
    return [
        ScoredRun(run.name, tuple(by_index[index] for index in sorted(by_index)), tuple(rules), options)
        for run, by_index in zip(runs, results, strict=True)
    ]


def check_options(rules: Sequence[Rules], options: ScoringOptions) -> None:
    for name in rules:
        if name not in get_args(Rules):
            raise InputError(f"There are no rules called {name!r}. Choose from {', '.join(get_args(Rules))}.")
    if not 0 < options.timeout <= MAX_TIMEOUT:
        raise InputError(f"The timeout must be above 0 and at most {MAX_TIMEOUT:,} seconds.")
    if (options.keep_distinct or options.plug_values) and "spider" not in rules:
        raise InputError("Keeping DISTINCT and plugging values are options of the spider rules only.")
    if options.dialect is not None and options.dialect not in dialects():
        raise InputError(
            f"There is no dialect called {options.dialect!r}. Choose from {', '.join(dialects())}."
        )


def check_fit(dataset: Dataset, rules: Sequence[Rules], options: ScoringOptions) -> None:
    """Refuses the rules and options that are for the other kind of gold."""
    fitting, gold = list(RULE_SETS), "SQL"
    if dataset.table_qa:
        from sqlsight.evaluation.answers import ANSWER_RULES

        fitting, gold = list(ANSWER_RULES), "typed answers"
    for name in rules:
        if name not in fitting:
            raise InputError(
                f"The {name} rules do not fit this dataset, whose gold is {gold}. "
                f"Choose from {', '.join(fitting)}."
            )
    if dataset.table_qa and options.verify:
        raise InputError(
            "Verifying runs SQL on generated databases, and this dataset's gold is typed answers."
        )
    if dataset.table_qa and options.dialect:
        raise InputError("A dialect translates SQL, and this dataset's gold is typed answers.")


def dialects() -> list[str]:
    from sqlsight.sql.parsing import DIALECTS

    return DIALECTS


def versions(*, table_qa: bool = False) -> dict[str, str]:
    """Of everything that a verdict depends on."""
    from importlib.metadata import version

    if table_qa:
        from sqlsight.execution.sandbox import sandbox_versions

        return {"sqlsight": version("sqlsight"), **sandbox_versions()}
    return {"sqlsight": version("sqlsight"), "sqlglot": version("sqlglot"), "sqlite": sqlite3.sqlite_version}


def _excluded(dataset: Dataset, run: Run, rules: Sequence[Rules]) -> dict[int, Result]:
    """The results that need no scoring."""
    verdicts = dict.fromkeys(rules, Verdict(None, "excluded"))
    return {
        index: Result(
            index, text, None, verdicts, None, kind=run.kind, columns_used=run.columns_used.get(index)
        )
        for index, text in run.predictions.items()
        if dataset.questions[index].excluded
    }


def _collect(
    batch: Batch, outcomes: list[Scored], runs: Sequence[Run], results: list[dict[int, Result]]
) -> None:
    answers = chain.from_iterable(answers.items() for answers in batch.answers.values())
    for (answer, places), scored in zip(answers, outcomes, strict=True):
        for run_index, index in places:
            claimed = runs[run_index].columns_used.get(index)
            results[run_index][index] = Result(
                index, answer.prediction, kind=answer.kind, columns_used=claimed, **scored._asdict()
            )
