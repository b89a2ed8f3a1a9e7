"""Runs one snippet and finds its answer. This guards nothing: the process must be confined first."""

import errno
import inspect
import io
import socket
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import numpy as np
import pandas as pd

from sqlsight.execution.sandbox.answer_text import answer_text
from sqlsight.execution.sandbox.outcome import (
    LONG_ANSWER,
    MAX_ANSWER_CHARACTERS,
    MAX_ERROR_CHARACTERS,
    MAX_PRINTED_CHARACTERS,
    CodeOutcome,
)
from sqlsight.execution.sandbox.shapes import VALUE, compile_snippet


class _Flood(BaseException):
    """Not an Exception, so that the snippet's own handlers let it pass."""


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() + len(text) > MAX_PRINTED_CHARACTERS:
            raise _Flood
        return super().write(text)


def run_snippet(code: str, frame: pd.DataFrame) -> CodeOutcome:
    try:
        with redirect_stdout(_Printed()) as printed, redirect_stderr(_Printed()):
            value = _evaluate(code, frame)
            last_line = printed.getvalue().strip().rpartition("\n")[2]
            answer = last_line if value is None and last_line else answer_text(value)
    except _Flood:
        message = f"the code printed more than {MAX_PRINTED_CHARACTERS:,} characters"
        return CodeOutcome("too_large", None, "OutputLimit", message)
    except BaseException as error:
        # Its frames may hold all the memory there is.
        return _failure(error.with_traceback(None))
    return LONG_ANSWER if len(answer) > MAX_ANSWER_CHARACTERS else CodeOutcome("ok", answer)


def _evaluate(code: str, frame: pd.DataFrame) -> object:
    names: dict[str, Any] = {"__name__": "snippet", "df": frame, "pd": pd, "np": np}
    try:
        exec(compile_snippet(code), names)
        value = names.get(VALUE, names.get("answer", names.get("result")))
        return _call(value, frame) if inspect.isfunction(value) else value
    except MemoryError:
        names.clear()
        raise


def _call(function: Callable[..., object], frame: pd.DataFrame) -> object:
    """The table first, and None for every further parameter that has no default."""
    ordered: list[object] = []
    named: dict[str, object] = {}
    for at, parameter in enumerate(inspect.signature(function).parameters.values()):
        default = None if parameter.default is parameter.empty else parameter.default
        value = default if at else frame
        if parameter.kind is parameter.KEYWORD_ONLY:
            named[parameter.name] = value
        elif parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD) or not at:
            ordered.append(value)
    return function(*ordered, **named)


def _failure(error: BaseException) -> CodeOutcome:
    # Libraries wrap these in errors of their own.
    for cause in (error, error.__context__):
        if isinstance(cause, MemoryError) or (isinstance(cause, OSError) and cause.errno == errno.ENOMEM):
            message = f"the code passed its memory limit: {cause}".removesuffix(": ")
            return CodeOutcome("too_large", None, "MemoryError", message)
        if isinstance(cause, PermissionError | socket.gaierror):
            message = f"code may use its table and nothing else: {cause}"
            return CodeOutcome("refused", None, "PermissionError", message)
    kind = type(error).__name__
    return CodeOutcome("format_error", None, kind, str(error)[:MAX_ERROR_CHARACTERS] or kind)
