"""DataBench's code prompts: a pandas function to complete, from the names of the columns."""

from sqlsight.execution.replies import unfenced_code
from sqlsight.models.prompts.base import Prompt, Reading

_OPENING = """\
# Complete the function so that it returns the answer to the question. Reply with Python code only.
import numpy as np
import pandas as pd

def answer(df: pd.DataFrame) -> {returns}:
    '''
    The columns of df: {columns}
"""
_DTYPES = "    Their dtypes: {dtypes}\n"
_QUESTION = "    {context}Question: {question}\n    '''\n"


def read_code(reply: str) -> Reading:
    """The sandbox does the rest, so that a reply scores the same whether it was asked for or imported."""
    return Reading(unfenced_code(reply).strip("\r\n").rstrip())


CODE = Prompt(
    "code",
    "Writes pandas from the column names (DataBench's Code 1)",
    "code",
    _OPENING + _QUESTION,
    read_code,
)
TYPED_CODE = Prompt(
    "code-dtypes",
    "Writes pandas from the column names and dtypes (DataBench's Code 2)",
    "code",
    _OPENING + _DTYPES + _QUESTION,
    read_code,
)
