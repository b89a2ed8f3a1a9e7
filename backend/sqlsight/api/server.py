"""Listens, and answers with waitress."""

import errno
import logging
import socket
import sys
import tempfile
import threading

from waitress.server import create_server

from sqlsight.api.app import create_app
from sqlsight.api.streaming import StreamingChannel
from sqlsight.api.token import Token
from sqlsight.errors import InputError
from sqlsight.jobs.runner import Runner

# Most of them wait: for MongoDB, for another process, or for an upload's next bytes.
THREADS = 48
# A browser keeps six open.
CONNECTIONS = 200


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host.strip("[]"), port), family=family)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise InputError(
                f"{host} is not an address of this machine. Give one with --host, or 0.0.0.0 for all of them."
            ) from None
        cause = (
            "is already in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        )
        raise InputError(
            f"Port {port} {cause}. Choose another with --port, or --port 0 for any free one."
        ) from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    # A server that listens everywhere is also here, and cannot know by which name others reach it.
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve_until_stopped(runner: Runner, listener: socket.socket, token: Token | None) -> None:
    # Zips are unpacked and large replies spooled in temporary files, and /tmp may be small or held in memory.
    tempfile.tempdir = str(runner.store.session.folder)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    runner.trials.warm_up()
    threading.Thread(target=runner.keep_up, daemon=True).start()
    server = create_server(
        create_app(runner, token),
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        max_request_body_size=sys.maxsize,  # The routes have their own limits, and say what they are.
        clear_untrusted_proxy_headers=False,
        asyncore_use_poll=True,
        ident="sqlsight",
    )
    server.channel_class = StreamingChannel  # type: ignore[union-attr]
    server.run()
