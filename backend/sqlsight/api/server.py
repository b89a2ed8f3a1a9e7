"""Listens on this machine, and answers with waitress."""

import errno
import logging
import socket
import tempfile

from waitress.server import create_server

from sqlsight.api.app import create_app
from sqlsight.api.guards import is_loopback
from sqlsight.errors import InputError
from sqlsight.jobs.runner import Runner
from sqlsight.jobs.uploads import UPLOAD_BYTES

THREADS = 16
RECEIVE_BYTES = 1024 * 1024


def listen(host: str, port: int) -> socket.socket:
    if not is_loopback(host):
        raise InputError(
            f"sqlsight has no sign-in, so it listens only on this machine, not on {host}. "
            f"To reach it from elsewhere, forward the port: ssh -L {port}:localhost:{port} HOST"
        )
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host.strip("[]"), port), family=family)
    except OSError as error:
        cause = (
            "is already in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        )
        raise InputError(
            f"Port {port} {cause}. Choose another with --port, or --port 0 for any free one."
        ) from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve_until_stopped(runner: Runner, listener: socket.socket) -> None:
    # Waitress spools large bodies to temporary files, and /tmp may be small or held in memory.
    tempfile.tempdir = str(runner.store.session.folder)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    runner.trials.warm_up()
    create_server(
        create_app(runner),
        sockets=[listener],
        threads=THREADS,
        max_request_body_size=UPLOAD_BYTES,
        recv_bytes=RECEIVE_BYTES,
        asyncore_use_poll=True,
        ident="sqlsight",
    ).run()
