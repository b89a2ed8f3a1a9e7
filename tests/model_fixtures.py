"""An OpenAI-compatible server on the loopback interface, which answers as a test tells it to."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


@dataclass
class Response:
    status: int
    body: object
    """Bytes are sent as they are, and anything else as JSON."""
    headers: dict = field(default_factory=dict)
    torn: bool = False
    """Whether the connection closes halfway through the body."""


@dataclass
class Received:
    path: str
    headers: dict
    body: dict
    time: float

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]

    @property
    def question(self):
        return self.prompt.rpartition("Question: ")[2].partition("\n")[0]


def completion(text, finish_reason="stop", prompt_tokens=11):
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": prompt_tokens, "completion_tokens": 7}
    return Response(200, {"object": "chat.completion", "choices": [choice], "usage": usage})


def failure(status, message="failed", retry_after="0.001", **details):
    headers = {"Retry-After": retry_after} if retry_after else {}
    return Response(status, {"error": {"message": message, **details}}, headers)


class ModelServer(ThreadingHTTPServer):
    """Set `answer` to a function from a Received to text or a Response. Responses in `script` go first."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answer = lambda request: "SELECT 1"
        self.script = []
        self.requests = []
        self.closing = threading.Event()

    def hang(self):
        """For an `answer` that never comes."""
        self.closing.wait()
        return failure(500)

    def configure(self, path, name="local", **settings):
        """Names this server in a models.toml, for SQLSIGHT_MODELS to point to."""
        lines = [f"{key} = {json.dumps(value)}" for key, value in {"url": self.url, **settings}.items()]
        path.write_text("\n".join([f"[{name}]", *lines, ""]))
        return path


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Received(self.path, headers, body, time.monotonic())
        self.server.requests.append(request)
        try:
            response = self.server.script.pop(0)
        except IndexError:
            response = self.server.answer(request)
        if isinstance(response, str):
            response = completion(response)
        content = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        with suppress(ConnectionError):
            self.send_response(response.status)
            sized = {"Content-Type": "application/json", "Content-Length": str(len(content))}
            for name, value in (sized | response.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content[: len(content) // 2] if response.torn else content)

    def log_message(self, *_):
        pass


@contextmanager
def running_model_server():
    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


@pytest.fixture
def model_server():
    with running_model_server() as server:
        yield server
