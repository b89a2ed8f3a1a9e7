"""Puts the routes, the guards and the OpenAPI document together."""

from collections.abc import Iterator
from importlib.metadata import version
from typing import Any

from apiflask import APIFlask
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from sqlsight.api import access, dashboard, guards
from sqlsight.api.context import EXTENSION
from sqlsight.api.problems import register_problems
from sqlsight.api.routes import (
    annotations,
    checklists,
    comparisons,
    datasets,
    imports,
    jobs,
    maps,
    models,
    questions,
    review,
    runs,
    slices,
)
from sqlsight.api.token import Token
from sqlsight.jobs.runner import Runner

JSON_BYTES = 16 * 1024 * 1024
_PROBLEM = {"$ref": "#/components/schemas/Problem"}


def create_app(runner: Runner | None, token: Token | None = None) -> APIFlask:
    """Without a runner it can only describe itself."""
    app = APIFlask(
        __name__,
        title="sqlsight",
        version=version("sqlsight"),
        spec_path="/api/openapi.json",
        docs_path=None,  # Its viewers load from a CDN.
        static_folder=None,  # type: ignore[arg-type]
    )
    app.extensions[EXTENSION] = runner
    app.extensions[access.EXTENSION] = token
    app.config.update(
        MAX_CONTENT_LENGTH=JSON_BYTES,
        OPENAPI_VERSION="3.1.0",
        AUTO_SERVERS=False,
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.spec_processor(_with_plain_names)
    register_problems(app)
    # A page that has made its own name lead here has no cookie for that name, so either guard stops it.
    app.before_request(access.refuse_strangers if token else guards.refuse_foreign_host)
    app.before_request(guards.refuse_cross_site_write)
    app.after_request(guards.add_security_headers)
    for module in (
        access,
        datasets,
        maps,
        runs,
        comparisons,
        slices,
        questions,
        annotations,
        review,
        imports,
        checklists,
        models,
        jobs,
        dashboard,
    ):
        app.register_blueprint(module.routes)
    return app


def _with_plain_names(spec: Any) -> Any:
    """APIFlask repeats a nested model under each of its parents, as `Parent.Child`."""
    bodies = [model for model in _descendants(BaseModel) if model.__module__.startswith("sqlsight.")]
    _, definitions = models_json_schema(
        [(model, "validation") for model in bodies], ref_template="#/components/schemas/{model}"
    )
    errors = dict.fromkeys(("HTTPError", "ValidationError"), _PROBLEM)
    spec["components"]["schemas"] = definitions["$defs"] | errors
    return spec


def _descendants(model: type[BaseModel]) -> Iterator[type[BaseModel]]:
    for child in model.__subclasses__():
        yield child
        yield from _descendants(child)
