"""Every failure is answered with a Problem."""

import errno
from typing import Any

from apiflask import APIFlask, HTTPError
from flask import current_app
from pymongo.errors import PyMongoError

from sqlsight.api.context import store
from sqlsight.errors import InputError, SqlsightError
from sqlsight.evaluation.processes.crew import BusyError
from sqlsight.jobs.messages import explain
from sqlsight.jobs.uploads import TooLargeError
from sqlsight.manager.errors import ConflictError, NotFoundError

Reply = tuple[dict[str, str], int]

_STATUSES: dict[type[Exception], int] = {
    NotFoundError: 404,
    ConflictError: 409,
    TooLargeError: 413,
    InputError: 422,
    BusyError: 429,
    SqlsightError: 503,
    PyMongoError: 503,
}


def register_problems(app: APIFlask) -> None:
    app.error_processor(_refused)
    app.register_error_handler(
        RecursionError, lambda _: ({"message": "The request is nested too deeply."}, 400)
    )
    app.register_error_handler(Exception, _failed)


def _refused(error: HTTPError) -> tuple[dict[str, str], int, Any]:
    faults = [
        f"{name}: {' '.join(reasons)}"
        for fields in dict(error.detail).values()
        for name, reasons in fields.items()
    ]
    return {"message": "; ".join(faults[:5]) or str(error.message)}, error.status_code, error.headers


def _failed(error: Exception) -> Reply:
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 500)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        status = 507
    if status == 500:
        current_app.logger.error("A request failed", exc_info=error)
    return {"message": explain(error, store().home)}, status
