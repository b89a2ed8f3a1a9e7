"""What an endpoint's HTTP error means for the run, once the client has given up on it."""

import re
from contextlib import suppress
from email.utils import parsedate_to_datetime
from time import time

import openai

from sqlsight.errors import SetupError
from sqlsight.models.adapters.redaction import hide_in_message
from sqlsight.models.exchange import NoReplyError, TooLargeError, UnavailableError
from sqlsight.models.settings import ModelSettings

LONGEST_WAIT = 120

# Servers share no error codes, and many answer 400 to everything.
_TOO_LARGE = re.compile(
    r"context[ _](length|size|window)|too (long|many tokens)|maximum (model length|number of tokens)"
    r"|must (be <=|have less than) \d+",
    re.IGNORECASE,
)
_MODERATED = re.compile(r"moderation|flagged", re.IGNORECASE)
_WRONG_KEY = re.compile(r"api[ _-]?key", re.IGNORECASE)
_WRONG_MODEL = re.compile(
    r"(invalid|unknown|not a valid|no such) model|model.{0,100}(not[ _]found|not exist)", re.IGNORECASE
)
_WRONG_PARAMETER = re.compile(
    r"(unsupported|unknown|unrecognized) (parameter|value|request arg)|tokens is too large", re.IGNORECASE
)


def error_for(error: openai.APIStatusError, settings: ModelSettings, key: str) -> Exception:
    """A SetupError where every other question would fail in the same way."""
    status, body = error.status_code, error.body
    detail = body.get("message", body) if isinstance(body, dict) else body
    said = f"HTTP {status}: {hide_in_message(str(detail or error.response.reason_phrase), [key])}"
    if status == 402 or error.code == "insufficient_quota":
        return SetupError(f"The account at {settings.host} has no credit left ({said}).")
    if status == 413 or (status in (400, 422) and _TOO_LARGE.search(f"{error.code} {said}")):
        return TooLargeError(said)
    if status in (408, 409, 429) or status >= 500:
        wait = _retry_after(error.response.headers.get("retry-after", ""))
        if wait > LONGEST_WAIT:
            return SetupError(f"{settings.host} asks for a pause of {wait:,.0f} s ({said}). Run again then.")
        return UnavailableError(said, wait)
    if _MODERATED.search(said):
        return NoReplyError(said)
    if status in (401, 403) or _WRONG_KEY.search(said):
        if not key:
            return SetupError(f"{settings.url} wants a key ({said}). Name its variable with --key-env.")
        variable = settings.key_env or "OPENAI_API_KEY"
        return SetupError(f"{settings.url} refused the key in {variable} ({said}).")
    if status < 400:
        return SetupError(f"{settings.url} redirects elsewhere (HTTP {status}). Give the final address.")
    if status in (404, 405) or _WRONG_MODEL.search(said):
        return SetupError(
            f"{settings.url} does not serve {settings.label} ({said}). "
            "Check the model's name, and the address, which usually ends in /v1."
        )
    if _WRONG_PARAMETER.search(said):
        return SetupError(f"{settings.url} refused the model's settings ({said}).")
    return NoReplyError(said)


def _retry_after(header: str) -> float:
    if re.fullmatch(r"\d+(\.\d+)?", header):
        return float(header)
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(header).timestamp() - time()
    return 0.0
