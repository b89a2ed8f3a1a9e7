"""DataBench's code prompts: a pandas function to complete, from the names of the columns."""

import re

from sqlsight.models.prompts.base import Prompt, Reading, fenced_blocks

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

_CODE_START = re.compile(r"^(?:def |import \w|from [\w.]+ import )", re.MULTILINE)
_FUNCTION = re.compile(r"^def .*:[ \t]*\n+[ \t]", re.MULTILINE)
_ANSWER = re.compile(r"^def answer\(", re.MULTILINE)
_RETURN = re.compile(r"^[ \t]*return\b", re.MULTILINE)
_AFTER_RETURN = re.compile(
    r"^(?!def |import |from \S+ import |[\s@#)\]}]|return\b|el(?:se|if)\b).", re.MULTILINE
)


def read_code(reply: str) -> Reading:
    """Chat models restate the function, and others go on from where the prompt ends. Either runs as it is."""
    before_fence = reply.partition("```")[0]
    # A fence after the code closes it, unless it opens the function again.
    is_closing = _RETURN.search(before_fence) and not _ANSWER.search(reply, len(before_fence))
    blocks = [] if is_closing else fenced_blocks(reply)
    functions = [block for block in blocks if _RETURN.search(block)]
    code = functions[-1] if functions else blocks[0] if blocks else before_fence
    function, returning = _FUNCTION.search(code), _RETURN.search(code)
    if returning:
        is_restated = function and function.start() < returning.start()
        # Helpers and constants may come before it.
        answer = _ANSWER.search(code) if is_restated else None
        last = (answer and _RETURN.search(code, answer.end())) or returning
        # What follows the function is prose, or a call on a table that the model made up.
        if after := _AFTER_RETURN.search(code, last.end()):
            code = code[: after.start()]
        if is_restated and not blocks:
            code = code[next(_CODE_START.finditer(code)).start() :]
    return Reading(code.strip("\n").rstrip())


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
