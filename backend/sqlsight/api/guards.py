"""Keeps other sites' pages away from a server that trusts whoever reaches it."""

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
        abort(403, "sqlsight answers only at localhost or a loopback address.")


def refuse_cross_site_write() -> None:
    """Browsers send at least one of these headers with a write; other clients are no site's tool."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    own_origin = origin is None or origin.partition("://")[2] == request.headers["Host"]
    if not (site in ("same-origin", "none") if site else own_origin):
        abort(403, "Only the dashboard's own pages may send this request.")


def add_security_headers(response: Response) -> Response:
    response.headers.update(SECURITY_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
