"""Find out why a text-to-SQL or table-QA model fails."""

from sqlsight.errors import InputError, SqlsightError
from sqlsight.library import evaluate, generate, predict
from sqlsight.library.results import Results
from sqlsight.metrics.qatch import compare_tables

__all__ = ["InputError", "Results", "SqlsightError", "compare_tables", "evaluate", "generate", "predict"]
