"""Models and prompts by name alone, for callers who may not name a file, an address or a function."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sqlsight.errors import InputError, SqlsightError
from sqlsight.formats.wording import quoted
from sqlsight.models.outcome import Outcome
from sqlsight.models.prompts import PROMPTS
from sqlsight.models.running import run_model
from sqlsight.models.settings import ModelKind, ModelSettings, configured_models, settings_path
from sqlsight.progress import Progress, silent
from sqlsight.records import Dataset, PredictionKind


class ModelChoice(NamedTuple):
    name: str
    kind: ModelKind
    remote: bool
    """Whether questions and tables would leave this machine."""


class PromptChoice(NamedTuple):
    name: str
    summary: str
    kind: PredictionKind
    table_qa: bool
    """It suits datasets whose `table_qa` is the same."""


class Choices(NamedTuple):
    models: list[ModelChoice]
    prompts: list[PromptChoice]


def list_choices() -> Choices:
    """Safe to show on a page: it has no address, key or variable name."""
    return Choices(
        [ModelChoice(name, each.kind, each.remote) for name, each in configured_models().items()],
        [PromptChoice(each.name, each.summary, each.kind, each.table_qa) for each in PROMPTS],
    )


def check_choice(model: str, prompt: str | None) -> ModelSettings:
    """Takes only the names that `list_choices` gives."""
    settings = configured_models().get(model)
    if settings is None:
        raise InputError(f"{settings_path()} has no model called {quoted(model)}.")
    if prompt is not None and all(prompt != each.name for each in PROMPTS):
        raise InputError(f"There is no prompt called {quoted(prompt)}.")
    return settings


def run_configured_model(
    dataset: Dataset,
    model: str,
    output: Path,
    *,
    prompt: str | None = None,
    limit: int | None = None,
    progress: Progress = silent,
) -> Outcome:
    """The same `output` again resumes. No error or problem tells the model's address."""
    settings = check_choice(model, prompt)
    try:
        outcome = run_model(dataset, settings, output, prompt=prompt, limit=limit, progress=progress)
    except SqlsightError as error:
        raise type(error)(_without_address(str(error), settings)) from None
    return replace(outcome, problems=tuple(_without_address(each, settings) for each in outcome.problems))


def _without_address(message: str, settings: ModelSettings) -> str:
    """sqlsight's messages give the address, and a server's own may repeat its host in any form."""
    if not settings.host:
        return message
    host = re.escape(settings.host)
    address = rf"(?<![\w.-])(?:\w+://)?\[?{host}(?![\w-])\]?(?::\d+)?(?:/\S*[^\s.,;:)])?"
    return re.sub(
        address, lambda found: "the endpoint" if found.start() else "The endpoint", message, flags=re.I
    )
