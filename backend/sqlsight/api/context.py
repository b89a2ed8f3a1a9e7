"""What every route works with."""

from types import GenericAlias
from typing import Any, cast

from flask import Response, current_app
from pydantic import BaseModel

from sqlsight.jobs.runner import Runner
from sqlsight.manager.store import Store

EXTENSION = "sqlsight"


def runner() -> Runner:
    return cast(Runner, current_app.extensions[EXTENSION])


def store() -> Store:
    return runner().store


def list_of(model: type[BaseModel]) -> Any:
    """APIFlask takes `list[Model]`, though its annotations say otherwise."""
    return GenericAlias(list, model)


def stored_json(body: bytes) -> Response:
    """What was stored in the reply's form is sent without being parsed."""
    return Response(body, mimetype="application/json")
