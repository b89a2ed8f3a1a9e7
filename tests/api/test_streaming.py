"""Large bodies, against the real server."""

import hashlib
import json
import os
import shutil
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import psutil
import pytest

from sqlsight.api.app import JSON_BYTES
from sqlsight.jobs.uploads import UPLOAD_BYTES
from tests.store_fixtures import wait_for

SECRET = "k3Jq-8vXw+2mPz/7Ld"
BEARER = {"Authorization": f"Bearer {SECRET}"}
MEBIBYTE = os.urandom(2**20)


@pytest.fixture
def server(store, start_server, monkeypatch):
    monkeypatch.setenv("SQLSIGHT_TOKEN", SECRET)
    process, address = start_server()

    def send(method, path, body=None, headers=BEARER):
        connection = HTTPConnection(address.removeprefix("http://"), timeout=60)
        connection.request(method, path, body, headers)
        return closing(connection)

    def ask(*request):
        with send(*request) as connection, connection.getresponse() as reply:
            return reply.status, json.loads(reply.read() or "null")

    upload = ask("POST", "/api/uploads")[1]["id"]
    return SimpleNamespace(
        send=send,
        ask=ask,
        process=psutil.Process(process.pid),
        file=f"/api/uploads/{upload}/files?path=big",
        folder=store.home / "uploads" / upload,
    )


def test_a_request_is_refused_before_its_body_is_sent(server):
    def status(method, path, headers):
        return server.ask(method, path, None, {"Content-Type": "application/json"} | headers)[0]

    for announced in ({"Content-Length": str(2**30)}, {"Transfer-Encoding": "chunked"}):
        assert status("PUT", server.file, announced) == 401
        assert status("POST", "/sign-in", announced) == 413
        assert status("PUT", server.file + "/../x", BEARER | announced) == 422
    assert status("PUT", server.file, BEARER | {"Content-Length": str(UPLOAD_BYTES + 1)}) == 413
    assert status("POST", "/api/imports", BEARER | {"Content-Length": str(JSON_BYTES + 1)}) == 413


def test_a_file_is_written_once_as_it_arrives(server):
    stored, pieces = server.folder / "files" / "big", [MEBIBYTE] * 100
    sized = BEARER | {"Content-Length": str(100 * 2**20)}

    with server.send("PUT", server.file, None, sized | {"Expect": "100-continue"}) as connection:
        assert connection.sock.recv(100).startswith(b"HTTP/1.1 100 ")
        connection.send(pieces[:3])
        wait_for(lambda: [path for path in server.folder.iterdir() if path.stat().st_size >= 2**20])
    wait_for(lambda: list(server.folder.rglob("*")) == [server.folder / "files"])

    def watched():
        for piece in pieces:
            memory.append(server.process.memory_info().rss)
            yield piece

    for headers in (sized, BEARER):
        memory = []
        assert server.ask("PUT", server.file, watched(), headers)[0] == 204
        assert max(memory) - memory[0] < 30 * 2**20
        assert hashlib.sha1(stored.read_bytes()).digest() == hashlib.sha1(b"".join(pieces)).digest()
        stored.unlink()

    padded = json.dumps({"upload": server.folder.name, "name": "x"}) + " " * 2**20
    status, preview = server.ask(
        "POST", "/api/imports/preview", padded, BEARER | {"Content-Type": "application/json"}
    )
    assert (status, preview["files"]) == (200, [])


def test_a_file_that_would_fill_the_disk_is_refused(client, drop, monkeypatch):
    upload = drop({})
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2**20))
    assert client.put(f"/api/uploads/{upload}/files?path=a", data=b"1").status_code == 507
