"""Any server that speaks OpenAI's chat completions."""

import os
import re
from typing import Any

import httpx2
import openai

from sqlsight.errors import InputError, SetupError
from sqlsight.models.adapters.redaction import hide_in_message, hide_in_reply
from sqlsight.models.adapters.refusals import error_for
from sqlsight.models.exchange import Model, NoReplyError, Reply, Request, TooLargeError, UnavailableError
from sqlsight.models.settings import ModelSettings

DEFAULT_CONCURRENCY = 4
_OPENAI_HOST = "api.openai.com"
_PLAIN_HEADERS = {"host", "accept", "accept-encoding", "content-length", "content-type", "user-agent"}
_SMALLEST_CONTEXT = 1_000


class Endpoint(Model):
    """The client backs off and retries by itself, honouring a Retry-After of up to two minutes."""

    inline = False

    def __init__(self, settings: ModelSettings) -> None:
        self._settings, self._key = settings, _read_key(settings)
        self._reached = False
        self._defaults: dict[str, Any] = {"temperature": 0}
        if settings.max_tokens:
            name = "max_completion_tokens" if settings.host == _OPENAI_HOST else "max_tokens"
            self._defaults[name] = settings.max_tokens
        self.identity = [settings.url, settings.label, settings.parameters]
        self.concurrency = settings.concurrency or DEFAULT_CONCURRENCY
        self._client = openai.OpenAI(
            base_url=settings.url,
            api_key="set-by-the-hook",
            timeout=settings.timeout,
            max_retries=settings.retries,
            http_client=httpx2.Client(
                # Neither a redirect nor a proxy may take a local model's tables elsewhere.
                follow_redirects=False,
                trust_env=settings.remote,
                limits=httpx2.Limits(max_connections=None),
                event_hooks={"request": [self._set_headers]},
            ),
        )

    def reply(self, request: Request) -> Reply:
        response = self._post(request.text)
        try:
            body = response.json()
            choice, usage = body["choices"][0], body.get("usage") or {}
            message, ending = choice["message"], choice.get("finish_reason")
            text = _text(message.get("content") or message.get("refusal") or "")
            counts = _count(usage.get("prompt_tokens")), _count(usage.get("completion_tokens"))
        except (ValueError, LookupError, TypeError, AttributeError):
            said = hide_in_message(response.text, [self._key]) or "nothing"
            raise UnavailableError(f"the server sent no chat completion, but {said}") from None
        if ending in ("error", "abort") or not (text.strip() or ending):
            raise UnavailableError("the server gave up before the model had finished")
        if ending == "content_filter":
            raise NoReplyError("the server's content filter withheld the reply, or part of it")
        _check_all_was_read(request.text, counts[0])
        latency = response.elapsed.total_seconds()
        return Reply(hide_in_reply(text, [self._key]), latency, *counts, truncated=ending == "length")

    def close(self) -> None:
        self._client.close()

    def _post(self, text: str) -> httpx2.Response:
        settings, defaults = self._settings, dict(self._defaults)
        body = {"model": settings.label, "messages": [{"role": "user", "content": text}]}
        try:
            # Untyped, because the client's own parsing lets a malformed body through.
            response = self._client.post(
                "/chat/completions", cast_to=httpx2.Response, body=body | defaults | settings.parameters
            )
        except openai.APIStatusError as error:
            self._reached = True
            if error.param == "temperature" and "temperature" in defaults:
                # Reasoning models take only their own.
                self._defaults.pop("temperature", None)
                return self._post(text)
            raise error_for(error, settings, self._key) from None
        except openai.APITimeoutError:
            raise UnavailableError(f"no reply within the timeout of {settings.timeout:g} s") from None
        except openai.APIConnectionError as error:
            cause = hide_in_message(str(error.__cause__ or error), [self._key])
            if isinstance(error.__cause__, httpx2.ConnectError) and not self._reached:
                raise SetupError(f"{settings.url} cannot be reached: {cause}.") from None
            raise UnavailableError(f"the connection failed: {cause}") from None
        self._reached = True
        return response

    def _set_headers(self, request: httpx2.Request) -> None:
        """The client adds an organisation, a project and more from OPENAI_* variables, for any server."""
        if self._settings.host != _OPENAI_HOST:
            for name in request.headers.keys() - _PLAIN_HEADERS:
                del request.headers[name]
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"


def _read_key(settings: ModelSettings) -> str:
    is_openai = (settings.url or "").startswith("https:") and settings.host == _OPENAI_HOST
    variable = settings.key_env or ("OPENAI_API_KEY" if is_openai else None)
    if variable is None:
        return ""
    key = os.environ.get(variable, "").strip()
    if not key:
        raise InputError(f"The key for {settings.label} is read from {variable}, which is not set.")
    if not re.fullmatch(r"[!-~]+", key):
        raise InputError(f"{variable} holds spaces or other characters that no key has. Copy it again.")
    return key


def _text(content: Any) -> str:
    if isinstance(content, str):
        return content
    return "".join(part["text"] for part in content if part["type"] == "text")


def _count(value: object) -> int | None:
    return value if isinstance(value, int) else None


def _check_all_was_read(prompt: str, tokens: int | None) -> None:
    """Some servers drop what does not fit, without a word. No tokeniser needs fewer tokens than words."""
    if tokens and tokens >= _SMALLEST_CONTEXT and tokens < 0.9 * (words := len(re.findall(r"\w+", prompt))):
        raise TooLargeError(f"the server read only {tokens:,} tokens of a prompt of {words:,} words")
