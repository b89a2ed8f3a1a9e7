"""Admits those who have the token: programs by a header, and browsers by a cookie."""

import re
import secrets
from typing import Literal, cast
from urllib.parse import quote, unquote_plus

from apiflask import APIBlueprint, HTTPError, abort
from flask import current_app, redirect, render_template, request
from pydantic import BaseModel
from werkzeug import Response

from sqlsight.api.token import SESSION_SECONDS, Token

EXTENSION = "sqlsight.token"
FORM_BYTES = 64 * 1024
_OPEN_TO_ALL = ("access.health", "access.sign_in")
_CHALLENGE = {"WWW-Authenticate": 'Bearer realm="sqlsight"'}

routes = APIBlueprint("access", __name__)


class Health(BaseModel):
    status: Literal["ok"]


@routes.get("/api/health")
@routes.output(Health)
def health() -> Health:
    """See that the server answers. This alone needs no token."""
    return Health(status="ok")


@routes.post("/sign-in")
@routes.doc(hide=True)
def sign_in() -> Response:
    # Anyone may ask, and a body that is large or of unknown length would hold a thread while it arrives.
    if not 0 < (request.content_length or 0) <= FORM_BYTES:
        abort(413)
    destination, token = request.form.get("destination", "/"), required_token()
    if token and not token.matches(request.form.get("token", "")):
        return _sign_in_page(destination, refused=True)
    return _lead_to(destination, token)


def required_token() -> Token | None:
    return cast(Token | None, current_app.extensions[EXTENSION])


def refuse_strangers() -> Response | None:
    token = required_token()
    if token is None or request.endpoint in _OPEN_TO_ALL:
        return None
    if request.method == "GET" and "token" in request.args:
        return _lead_to(_address_without_token(), token if token.matches(request.args["token"]) else None)
    scheme, _, offered = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer" and token.matches(offered):
        return None
    if token.admits_session(request.cookies.get(_cookie_name(), "")):
        return None
    if request.method == "GET" and "text/html" in request.accept_mimetypes.values():
        return _sign_in_page(_address_without_token())
    raise HTTPError(401, "Sign in, or send the token as `Authorization: Bearer TOKEN`.", headers=_CHALLENGE)


def _sign_in_page(destination: str, refused: bool = False) -> Response:
    """It carries its own style, since the dashboard's files need the token too."""
    nonce, token = secrets.token_urlsafe(), required_token()
    page = render_template(
        "sign_in.html",
        destination=destination,
        refused=refused,
        printed=token and token.is_random,
        nonce=nonce,
    )
    policy = {"Content-Security-Policy": f"style-src 'nonce-{nonce}'"}
    return Response(page, 401, _CHALLENGE | policy, mimetype="text/html")


def _lead_to(destination: str, signed_in_with: Token | None) -> Response:
    # Browsers take `//host` and `/\host` for other sites.
    response = redirect("/" + quote(destination.lstrip("/"), safe="/?&=%+,:;@!$'()*"), 303)
    if signed_in_with:
        response.set_cookie(
            _cookie_name(),
            signed_in_with.new_session(),
            max_age=SESSION_SECONDS,
            httponly=True,
            samesite="Lax",  # Strict would make a link from a chat or an issue ask for the token again.
            secure=_is_encrypted(),
        )
    return response


def _address_without_token() -> str:
    pairs = request.query_string.decode(errors="replace").split("&")
    query = "&".join(pair for pair in pairs if unquote_plus(pair.partition("=")[0]) != "token")
    return quote(request.path) + (query and f"?{query}")


def _cookie_name() -> str:
    """Browsers share a host's cookies among its ports, where other servers have other tokens."""
    port = re.search(r":(\d+)$", request.headers.get("Host", ""))
    return f"sqlsight-{port[1]}" if port else "sqlsight"


def _is_encrypted() -> bool:
    """Between the browser and a proxy. A client that lies only makes its own cookie stricter."""
    return any(request.headers.get(name, "").startswith("https") for name in ("X-Forwarded-Proto", "Origin"))
