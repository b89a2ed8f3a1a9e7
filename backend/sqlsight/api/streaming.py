"""Makes waitress hand a large request to the application as soon as its headers are in.

Left alone it would spool the whole body to disk first, whoever sent it. This way the guards and limits
come before the body, which is read from the socket only as far as a route asks for it.
"""

import io
import socket
from typing import TYPE_CHECKING, Any

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from werkzeug.exceptions import ClientDisconnected
from werkzeug.serving import DechunkedInput
from werkzeug.wsgi import LimitedStream

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

BUFFERED_BYTES = 256 * 1024
"""A body up to this size arrives in memory, and holds no thread meanwhile."""
SILENT_SECONDS = 60


class StreamingChannel(HTTPChannel):
    def parser_class(self, _: object) -> HTTPRequestParser:  # type: ignore[override]
        return _Request(self)


class _Request(HTTPRequestParser):
    def __init__(self, channel: HTTPChannel) -> None:
        super().__init__(channel.adj)
        self._channel = channel
        self._rest: _RestOfConnection | None = None

    def received(self, data: bytes) -> int:
        used = super().received(data)
        if self.error or not (self.chunked or self.content_length > BUFFERED_BYTES):
            return used
        self._rest = _RestOfConnection(self._channel, data[used:], self.expect_continue)
        self.completed, self.expect_continue = True, False
        # What is left unread must not pass for the next request.
        self.headers["CONNECTION"] = "close"  # type: ignore[index]
        if self.chunked:
            self.headers.pop("CONTENT_LENGTH", None)  # type: ignore[attr-defined]
        return len(data)

    def get_body_stream(self) -> Any:
        if self._rest is None:
            return super().get_body_stream()
        body: Any = io.BufferedReader(self._rest)
        return DechunkedInput(body) if self.chunked else LimitedStream(body, self.content_length)


class _RestOfConnection(io.RawIOBase):
    """Waitress does not read from a connection while one of its requests is being answered."""

    def __init__(self, channel: HTTPChannel, arrived: bytes, awaits_leave: bool) -> None:
        self._channel, self._arrived, self._awaits_leave = channel, io.BytesIO(arrived), awaits_leave

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        if self._awaits_leave:
            self._awaits_leave = False
            self._channel.write_soon(b"HTTP/1.1 100 Continue\r\n\r\n")
        if size := self._arrived.readinto(buffer) or self._receive(self._channel.socket, buffer):
            return size
        raise ClientDisconnected

    @staticmethod
    def _receive(connection: socket.socket | None, buffer: "WriteableBuffer") -> int:
        if connection is None:
            return 0
        # A copy, since waitress's own must never wait.
        with connection.dup() as waiting:
            waiting.settimeout(SILENT_SECONDS)
            return waiting.recv_into(buffer)
