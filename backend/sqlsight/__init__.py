"""Find out why a text-to-SQL model fails."""

from sqlsight.errors import InputError, SqlsightError
from sqlsight.library import Results, evaluate

__all__ = ["InputError", "Results", "SqlsightError", "evaluate"]
