"""Serves the built front end."""

from pathlib import Path

from apiflask import APIBlueprint, abort
from flask import Response, send_from_directory
from werkzeug.exceptions import NotFound

STATIC = Path(__file__).with_name("static")
A_YEAR = 365 * 24 * 60 * 60

routes = APIBlueprint("dashboard", __name__, enable_openapi=False)


@routes.get("/")
@routes.get("/<path:path>")
def page(path: str = "index.html") -> Response:
    if path.startswith("api/"):
        abort(404, "There is no such route. /api/openapi.json lists them.")
    if path.startswith("assets/"):
        # Their names hold a hash of their content.
        return send_from_directory(STATIC, path, max_age=A_YEAR)
    if not (STATIC / "index.html").exists():
        abort(404, "The dashboard has not been built. Run `make install`.")
    try:
        return send_from_directory(STATIC, path)
    except NotFound:
        return send_from_directory(STATIC, "index.html")
