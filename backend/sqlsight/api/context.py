"""What every route works with."""

import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from types import GenericAlias
from typing import Any, cast

from flask import Response, current_app, send_file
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


def attachment(name: str, extension: str, write: Callable[[Path], None]) -> Response:
    stem = re.sub(r"[^\w.-]+", "_", name)[:50].lstrip(".") or "dataset"
    with TemporaryDirectory(dir=store().session.folder) as folder:
        write(path := Path(folder, f"{stem}.{extension}"))
        # The file is open by now, and so outlives its folder.
        return send_file(path, as_attachment=True, conditional=False, etag=False)


def stored_json(body: bytes) -> Response:
    """What was stored in the reply's form is sent without being parsed."""
    return Response(body, mimetype="application/json")
