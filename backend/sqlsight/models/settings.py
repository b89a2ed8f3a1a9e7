"""Which model a name stands for, and the file in which a server's models are named."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

import platformdirs
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    ValidationError,
    field_validator,
    model_validator,
)

from sqlsight.errors import InputError
from sqlsight.formats.files import naming_os_errors
from sqlsight.formats.files.text import read_text
from sqlsight.formats.wording import listed, quoted

ModelKind = Literal["endpoint", "transformers", "function"]

_FUNCTION = re.compile(r"(.+\.py|[^\W\d][\w.]*):[^\W\d][\w.]*")
_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|::1|0\.0\.0\.0")


class ModelSettings(BaseModel):
    """One table of models.toml."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    model: Annotated[str, Field(min_length=1)] | Callable[..., object]
    url: str | None = None
    key_env: str | None = None
    concurrency: Annotated[int, Field(ge=1, le=256)] | None = None
    timeout: Annotated[float, Field(gt=0, le=86_400)] = 120.0
    retries: Annotated[int, Field(ge=0, le=100)] = 4
    max_tokens: Annotated[int, Field(ge=1)] | None = None
    context: Annotated[int, Field(ge=1)] | None = None
    parameters: dict[str, JsonValue] = {}

    @field_validator("url")
    @classmethod
    def _check_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url.strip())
        if parts.username or parts.password or parts.query:
            raise ValueError("it may hold no password or query; keys come from key_env")
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("it must look like http://localhost:11434/v1")
        return url.strip().rstrip("/").removesuffix("/chat/completions")

    @field_validator("key_env")
    @classmethod
    def _check_variable(cls, name: str | None) -> str | None:
        # Strict, so that a key given by mistake is not taken for a name and shown in a message.
        if name is not None and name not in os.environ and not re.fullmatch(r"[A-Z][A-Z0-9_]*", name):
            raise ValueError("it takes the name of an environment variable, such as MY_KEY, and not the key")
        return name

    @model_validator(mode="after")
    def _check_endpoint(self) -> Self:
        if self.url and callable(self.model):
            raise ValueError("with a url, the model is a name and not a function")
        if not self.url and (self.key_env or self.parameters):
            raise ValueError("key_env and parameters are for an endpoint, so a url is needed too")
        return self

    @property
    def kind(self) -> ModelKind:
        if self.url:
            return "endpoint"
        return "function" if callable(self.model) or _FUNCTION.fullmatch(self.model) else "transformers"

    @property
    def host(self) -> str | None:
        return urlsplit(self.url or "").hostname

    @property
    def remote(self) -> bool:
        """Whether sqlsight sends questions and tables to another machine."""
        return self.host is not None and not _LOOPBACK.fullmatch(self.host)

    @property
    def label(self) -> str:
        if isinstance(self.model, str):
            return self.model
        return getattr(self.model, "__name__", type(self.model).__name__)


def settings_path() -> Path:
    default = platformdirs.user_config_path("sqlsight") / "models.toml"
    return Path(os.environ.get("SQLSIGHT_MODELS") or default).expanduser()


def configured_models() -> dict[str, ModelSettings]:
    """Read afresh each time, so that an edit needs no restart."""
    path = settings_path()
    if not os.environ.get("SQLSIGHT_MODELS") and not path.exists():
        return {}
    try:
        with naming_os_errors(path):
            tables = tomllib.loads(read_text(path)) if path.stat().st_size else {}
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    models = {}
    for name, table in tables.items():
        if not isinstance(table, dict):
            raise InputError(f"{path}: {quoted(name)} must stand under a model's heading, such as [mine].")
        if dotted := [key for key, value in table.items() if isinstance(value, dict) and key != "parameters"]:
            raise InputError(f'{path}: a name with a dot needs quotes, as in ["{name}.{dotted[0]}"].')
        models[name] = _validated({"model": name} | table, f"{path}, [{name}]")
    return models


def choose_model(model: str | Callable[..., object], options: Mapping[str, Any]) -> ModelSettings:
    """`options` are settings that override the configured ones, where they are not None."""
    given = {name: value for name, value in options.items() if value is not None}
    # With a url of its own, a name never picks up a configured key.
    configured = {} if "url" in given or callable(model) else configured_models()
    if isinstance(model, str) and model in configured:
        return _validated(dict(configured[model]) | given, f"The model {quoted(model)}")
    settings = _validated({"model": model} | given, "The model")
    name = settings.label
    if settings.kind == "transformers" and "/" not in name and not Path(name).is_dir():
        named = f"has {listed(configured)}" if configured else "names none"
        raise InputError(
            f"There is no model called {quoted(name)}: {settings_path()} {named}. Add --url for an endpoint, "
            "or give a folder, a Hugging Face name such as google/flan-t5-small, or module:function."
        )
    return settings


def _validated(values: Mapping[str, Any], place: str) -> ModelSettings:
    try:
        return ModelSettings.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
    cause = fault["msg"].removeprefix("Value error, ")
    if fault["type"] == "extra_forbidden":
        cause = f"there is no such setting. The settings are {', '.join(ModelSettings.model_fields)}"
    raise InputError(f"{', '.join([place, *map(str, fault['loc'][:1])])}: {cause[0].lower()}{cause[1:]}.")
