"""The Feature Extractor: what kind each question is, how alike questions are, and their map."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sqlsight.features.question_types import QUESTION_TYPES, question_type

if TYPE_CHECKING:
    from sqlsight.features.extraction import extract_features
    from sqlsight.features.projection import project
    from sqlsight.features.question_features import QuestionFeatures
    from sqlsight.features.similarity import Weights

__all__ = ["QUESTION_TYPES", "QuestionFeatures", "Weights", "extract_features", "project", "question_type"]

# These load NumPy and SciPy, which a caller who only wants question types should not wait for.
_MODULES = {
    "QuestionFeatures": "question_features",
    "Weights": "similarity",
    "extract_features": "extraction",
    "project": "projection",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
