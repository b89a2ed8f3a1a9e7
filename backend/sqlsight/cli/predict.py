"""`sqlsight predict`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from sqlsight import library
from sqlsight.cli import options
from sqlsight.cli.progress import progress_bars
from sqlsight.cli.terminal import tell
from sqlsight.errors import SqlsightError

if TYPE_CHECKING:
    from sqlsight.models import Outcome

_INTERRUPTED = 130


def predict(
    dataset: options.DatasetArgument,
    model: Annotated[
        str,
        Option(
            "--model",
            metavar="MODEL",
            help="A name in models.toml or at --url, a Hugging Face name or folder, or module:function.",
        ),
    ],
    output: Annotated[
        Path, Option(metavar="FILE", help="The .jsonl file to write. Given again, the run resumes.")
    ],
    prompt: Annotated[
        str | None,
        Option(
            "--prompt",
            metavar="PROMPT",
            help="sql, rows, answer, answer-explained, code or code-dtypes; a template file; or NAME=FILE.",
        ),
    ] = None,
    limit: Annotated[int | None, Option(metavar="N", help="Ask only the first N questions.")] = None,
    databases: options.DatabasesOption = None,
    lite: options.LiteOption = False,
    column: options.ColumnOption = None,
    url: Annotated[
        str | None,
        Option("--url", metavar="URL", help="An OpenAI-compatible endpoint that serves the model."),
    ] = None,
    key_env: Annotated[
        str | None, Option(metavar="NAME", help="The environment variable that holds the endpoint's key.")
    ] = None,
    concurrency: Annotated[int | None, Option(metavar="N", help="How many requests run at once.")] = None,
    timeout: Annotated[float | None, Option(metavar="SECONDS", help="How long a request may wait.")] = None,
    max_tokens: Annotated[int | None, Option(metavar="N", help="The longest reply, in tokens.")] = None,
) -> None:
    """Ask a model the questions, and write its predictions. Needs no server."""
    try:
        with progress_bars() as progress:
            outcome = library.predict(
                dataset,
                model,
                output,
                prompt=prompt,
                limit=limit,
                databases=databases,
                lite=lite,
                columns=options.column_roles(column),
                progress=progress,
                url=url,
                key_env=key_env,
                concurrency=concurrency,
                timeout=timeout,
                max_tokens=max_tokens,
            )
    except KeyboardInterrupt:
        tell("Interrupted. The same command goes on from where this stopped.")
        raise Exit(_INTERRUPTED) from None
    if outcome.answered:
        scoring = ["sqlsight", "evaluate", str(dataset), str(output)]
        scoring += ["--databases", str(databases)] if databases else []
        scoring += [word for pair in column or () for word in ("--column", pair)]
        scoring += ["--lite"] * lite + ["--subset"] * (outcome.answered < outcome.questions)
        _report(outcome)
        tell(f"Score them with: {shlex.join(scoring)}")
    if outcome.problems:
        raise SqlsightError("\n".join(outcome.problems))


def _report(outcome: "Outcome") -> None:
    tell(
        f"{outcome.path} answers {outcome.answered:,} of {outcome.questions:,} questions "
        f"(prompt: {outcome.prompt})."
    )
    counts = {
        "Kept from an earlier run": outcome.reused,
        "Cut off, and scored as they stand unless --max-tokens is raised": outcome.truncated,
        "Empty replies, which count as wrong": outcome.empty,
        "Not asked, because their table was not found": outcome.without_table,
    }
    for label, count in counts.items():
        if count:
            tell(f"{label}: {count:,}")
