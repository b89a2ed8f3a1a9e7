"""Keeps other sites' pages away from a server that trusts this machine, or a signed-in browser."""

import ipaddress
import re

from apiflask import abort
from flask import Response, request

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    """By its spelling alone: a name that merely resolves here may belong to anyone."""
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def refuse_foreign_host() -> None:
    # Any port, since a tunnel or a development proxy has its own.
    if not is_loopback(re.sub(r":\d+$", "", request.headers.get("Host", ""))):
        abort(403, "sqlsight answers only at localhost or a loopback address, unless SQLSIGHT_TOKEN is set.")


def refuse_cross_site_write() -> None:
    """Browsers send at least one of these headers with a write; other clients are no site's tool."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    # A proxy may put its own Host. Another site's page can set neither header.
    hosts = (request.headers.get("Host"), request.headers.get("X-Forwarded-Host"))
    own_origin = origin is None or origin.split("://")[-1] in hosts
    if not (site in ("same-origin", "none") if site else own_origin):
        abort(403, "Only the dashboard's own pages may send this request.")


def add_security_headers(response: Response) -> Response:
    own_policy = response.headers.get("Content-Security-Policy")
    response.headers.update(SECURITY_HEADERS)
    if own_policy:
        response.headers["Content-Security-Policy"] += f"; {own_policy}"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
