"""What every route works with."""

from typing import cast

from flask import Response, current_app

from sqlsight.jobs.runner import Runner
from sqlsight.manager.store import Store

EXTENSION = "sqlsight"


def runner() -> Runner:
    return cast(Runner, current_app.extensions[EXTENSION])


def store() -> Store:
    return runner().store


def stored_json(body: bytes) -> Response:
    """What was stored in the reply's form is sent without being parsed."""
    return Response(body, mimetype="application/json")
