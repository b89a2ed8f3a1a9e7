"""Any Python callable."""

import asyncio
import dis
import inspect
import json
import os
import pkgutil
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from sqlsight.errors import InputError
from sqlsight.models.adapters.redaction import hide_in_message, hide_in_reply
from sqlsight.models.exchange import Model, NoReplyError, Reply, Request
from sqlsight.models.settings import ModelSettings

_ARGUMENTS: dict[str, Callable[[Request], object]] = {
    "prompt": lambda request: request.text,
    "question": lambda request: request.subject.question,
    "database": lambda request: request.subject.database.path,
    "evidence": lambda request: request.subject.evidence,
    "history": lambda request: list(request.subject.history),
}
_SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)$")
# Only a variable's name says that it holds a key, and SORT_KEY may hold a column's name.
_GUESSED_KEY_LENGTH = 16
_ASSIGNED_ATTRIBUTE = re.compile(r"\bself\.(\w+) *[-+*/]?=(?!=)")


class Function(Model):
    def __init__(self, settings: ModelSettings) -> None:
        self._keys = [value for name, value in os.environ.items() if _SECRET_NAME.search(name) and value[7:]]
        self._function = settings.model if callable(settings.model) else self._import(settings.model)
        self._takes_prompt, self._named = _parameters(self._function, settings.label)
        self.identity = _identity(self._function)
        self.concurrency = settings.concurrency or 1
        # An event loop may already be running on the caller's thread, as in a notebook.
        self.inline = self.concurrency == 1 and not inspect.iscoroutinefunction(self._function)

    def reply(self, request: Request) -> Reply:
        first = [request.text] if self._takes_prompt else []
        started = perf_counter()
        try:
            value = self._function(*first, **{name: _ARGUMENTS[name](request) for name in self._named})
            if inspect.iscoroutine(value):
                value = asyncio.run(value)
            text = _as_text(value)
        except Exception as error:
            raise NoReplyError(f"the function raised {self._describe(error)}") from None
        keys = [key for key in self._keys if len(key) >= _GUESSED_KEY_LENGTH]
        return Reply(hide_in_reply(text, keys), perf_counter() - started)

    def _import(self, name: str) -> Callable[..., object]:
        module, _, attribute = name.rpartition(":")
        folder = Path.cwd()
        if module.endswith(".py"):
            file = Path(module).expanduser().resolve()
            folder, module = file.parent, file.stem
        # It stays there, for what the function imports when it is called.
        if str(folder) not in sys.path:
            sys.path.insert(0, str(folder))
        try:
            function: Callable[..., object] = pkgutil.resolve_name(f"{module}:{attribute}")
        except Exception as error:
            raise InputError(
                f"{name} cannot be imported: {self._describe(error)}. For a model on a server, add --url."
            ) from None
        if not callable(function):
            raise InputError(f"{name} is not a function.")
        return function

    def _describe(self, error: Exception) -> str:
        return hide_in_message(f"{type(error).__name__}: {error}", self._keys)


def _parameters(function: Callable[..., object], label: str) -> tuple[bool, list[str]]:
    """Whether the prompt goes first, and which other arguments the function asks for by name."""
    try:
        signature = inspect.signature(function)
    except ValueError:
        return True, []
    named = [
        name
        for name, parameter in signature.parameters.items()
        if name in _ARGUMENTS and parameter.kind is not parameter.POSITIONAL_ONLY
    ]
    takes_prompt = next(iter(signature.parameters), None) not in named
    try:
        signature.bind(*[""] * takes_prompt, **dict.fromkeys(named))
    except TypeError as error:
        raise InputError(
            f"{label} cannot be called ({error}). It must take the prompt first, "
            f"or parameters named any of: {', '.join(_ARGUMENTS)}."
        ) from None
    return takes_prompt, named


def _identity(function: Any) -> object:
    """Its source and the texts and fractions it is set up with, but not whole numbers or what it assigns.

    Those are too often counters, and would bar a run from resuming in the same session.
    """
    if isinstance(function, partial):
        settings = dict(enumerate(function.args)) | function.keywords
        return [_identity(function.func), _plain_values(settings)]
    owner = getattr(function, "__self__", function)
    code: Any = function if inspect.isroutine(function) else type(function)
    values: dict[Any, object] = dict(getattr(owner, "__dict__", {}))
    with suppress(TypeError, OSError):
        called = inspect.getsource(code if code is function else code.__call__)
        for name in _ASSIGNED_ATTRIBUTE.findall(called):
            values.pop(name, None)
    source = getattr(code, "__qualname__", "")
    with suppress(TypeError, ValueError):
        inner = inspect.unwrap(code)
        scope = inspect.getclosurevars(inner)
        steps = dis.get_instructions(inner)
        assigned = {it.argval for it in steps if it.opname in ("STORE_GLOBAL", "STORE_DEREF")}
        values.update(it for it in {**scope.globals, **scope.nonlocals}.items() if it[0] not in assigned)
        values.update(enumerate(code.__defaults__ or ()))
        source = repr([source, [it for it in code.__code__.co_consts if isinstance(it, str)]])
    with suppress(TypeError, OSError):
        source += inspect.getsource(code)
    return [source, _plain_values(values)]


def _plain_values(values: Mapping[Any, object]) -> dict[str, object]:
    """A renewed key does not make another model."""
    return {
        str(name): value
        for name, value in values.items()
        if isinstance(value, str | float) and not _SECRET_NAME.search(str(name).upper())
    }


def _as_text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if hasattr(value, "itertuples"):
        value = list(value.itertuples(index=False))
    return json.dumps(
        value, ensure_ascii=False, default=lambda it: it.tolist() if hasattr(it, "tolist") else str(it)
    )
