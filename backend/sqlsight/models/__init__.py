"""Gets predictions from a live model."""

from sqlsight.models.catalogue import (
    Choices,
    ModelChoice,
    PromptChoice,
    check_choice,
    list_choices,
    run_configured_model,
)
from sqlsight.models.outcome import Outcome
from sqlsight.models.running import run_model
from sqlsight.models.settings import ModelSettings, choose_model, settings_path

__all__ = [
    "Choices",
    "ModelChoice",
    "ModelSettings",
    "Outcome",
    "PromptChoice",
    "check_choice",
    "choose_model",
    "list_choices",
    "run_configured_model",
    "run_model",
    "settings_path",
]
