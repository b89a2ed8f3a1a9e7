"""Real Rattler, against a small channel served on loopback."""

import asyncio
import hashlib
import io
import json
import subprocess
import sys
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from rattler import Subdir

from sqlsight import downloads
from sqlsight.downloads import conda_environment
from sqlsight.errors import SetupError
from sqlsight.progress import silent

PLACEHOLDER = "/opt/placeholder"
both_ways = pytest.mark.parametrize("with_dependencies", [True, False])


def write_package(folder, name, version, depends=()):
    """It holds <name>.txt, with its version and the place where it was installed."""
    record = {"name": name, "version": version, "build": "0", "build_number": 0, "depends": list(depends)}
    record |= {"subdir": "noarch", "noarch": "generic"}
    files = {
        "info/index.json": json.dumps(record),
        "info/files": f"{name}.txt",
        "info/has_prefix": f"{PLACEHOLDER} text {name}.txt",
        f"{name}.txt": f"{version} {PLACEHOLDER}",
    }
    path = folder / f"{name}-{version}-0.tar.bz2"
    with tarfile.open(path, "w:bz2") as archive:
        for file, text in files.items():
            member = tarfile.TarInfo(file)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    data = path.read_bytes()
    return path.name, record | {"size": len(data), "sha256": hashlib.sha256(data).hexdigest()}


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path.endswith(".tar.bz2"):
            self.server.fetched.append(self.path)
            self.server.flowing.wait()
        super().do_GET()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SQLSIGHT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(autouse=True)
def channel(tmp_path, cache, monkeypatch):
    noarch, native = tmp_path / "channel" / "noarch", tmp_path / "channel" / str(Subdir.current())
    noarch.mkdir(parents=True)
    native.mkdir()
    contents = [("library", "1"), ("tool", "9", ["library"]), ("tool", "10", ["library"])]
    packages = dict(write_package(noarch, *package) for package in contents)
    (noarch / "repodata.json").write_text(json.dumps({"packages": packages}))
    (native / "repodata.json").write_text(json.dumps({"packages": {}}))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        server.fetched, server.flowing, server.tool = [], threading.Event(), noarch / "tool-10-0.tar.bz2"
        server.flowing.set()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setattr(downloads, "CHANNEL", f"http://127.0.0.1:{server.server_port}/channel")
        yield server
        server.flowing.set()
        server.shutdown()


def start_process():
    """It prints each stage, and then whether it had to import Rattler."""
    script = (
        f"import sys; from sqlsight import downloads; downloads.CHANNEL = {downloads.CHANNEL!r};"
        "downloads.conda_environment('tool', ['tool'], lambda stage, *counts: print(stage));"
        "print('rattler' in sys.modules)"
    )
    return subprocess.Popen([sys.executable, "-uc", script], stdout=subprocess.PIPE, text=True)


def folders(cache):
    return [path for path in cache.iterdir() if path.is_dir()]


def test_packages_are_installed_with_their_dependencies_for_their_final_place(cache):
    prefix = conda_environment("tool", ["tool"], silent)
    assert (prefix / "tool.txt").read_text() == f"10 {prefix}"
    assert (prefix / "library.txt").exists()
    assert folders(cache) == [prefix]


def test_dependencies_can_be_left_out():
    prefix = conda_environment("tool", ["tool"], silent, with_dependencies=False)
    assert (prefix / "tool.txt").read_text().startswith("10 ")
    assert not (prefix / "library.txt").exists()


def test_other_specs_get_their_own_folder():
    prefixes = [conda_environment("tool", [spec], silent) for spec in ("tool 9.*", "tool 10.*")]
    assert [(prefix / "tool.txt").read_text().split()[0] for prefix in prefixes] == ["9", "10"]


@both_ways
def test_progress_counts_the_bytes(channel, tmp_path, with_dependencies):
    reports = []
    conda_environment("tool", ["tool"], lambda *r: reports.append(r), with_dependencies=with_dependencies)
    size = sum((tmp_path / path[1:]).stat().st_size for path in channel.fetched)
    assert reports[-1] == ("Unpacking tool", size, size)


def test_it_works_inside_a_running_event_loop():
    async def notebook_cell():
        return conda_environment("tool", ["tool"], silent)

    assert (asyncio.run(notebook_cell()) / "tool.txt").exists()


def test_once_installed_it_needs_neither_rattler_nor_the_network(channel):
    conda_environment("tool", ["tool"], silent)
    channel.fetched.clear()
    assert start_process().communicate()[0] == "False\n"
    assert channel.fetched == []


def test_two_processes_at_once_download_once(channel):
    channel.flowing.clear()
    with start_process() as first:
        assert first.stdout.readline() == "Downloading tool\n"
        with start_process() as second:
            waiting = second.stdout.readline()
            channel.flowing.set()
            first.communicate()
            second.communicate()
    assert waiting == "Waiting for another download of tool\n"
    assert (first.returncode, second.returncode, len(channel.fetched)) == (0, 0, 2)


def test_a_killed_install_is_swept_away_by_the_next(channel, cache):
    channel.flowing.clear()
    with start_process() as process:
        process.stdout.readline()
        process.kill()
    channel.flowing.set()
    prefix = conda_environment("tool", ["tool"], silent)
    assert (prefix / "tool.txt").exists()
    assert folders(cache) == [prefix]


@both_ways
@pytest.mark.parametrize("reason", [KeyboardInterrupt, RuntimeError])
def test_progress_can_cancel_a_stalled_download(channel, cache, with_dependencies, reason):
    def cancel(*report):
        if channel.fetched:
            raise reason

    channel.flowing.clear()
    with pytest.raises(reason):
        conda_environment("tool", ["tool"], cancel, with_dependencies=with_dependencies)
    assert folders(cache) == []


@both_ways
@pytest.mark.parametrize("fault", ["cut short", "swapped"])
def test_a_bad_download_leaves_nothing_and_can_be_tried_again(channel, cache, with_dependencies, fault):
    whole, other = channel.tool.read_bytes(), channel.tool.with_name("tool-9-0.tar.bz2").read_bytes()
    install = partial(conda_environment, "tool", ["tool"], silent, with_dependencies=with_dependencies)
    channel.tool.write_bytes(whole[:100] if fault == "cut short" else other)
    with pytest.raises(SetupError, match="check the network"):
        install()
    assert folders(cache) == []
    channel.tool.write_bytes(whole)
    assert (install() / "tool.txt").exists()


@both_ways
def test_an_unknown_package_is_named(with_dependencies):
    with pytest.raises(SetupError, match="tool 11"):
        conda_environment("tool", ["tool 11.*"], silent, with_dependencies=with_dependencies)


def test_an_unusable_cache_names_the_setting(cache):
    cache.write_text("a file")
    with pytest.raises(SetupError, match="SQLSIGHT_CACHE"):
        conda_environment("tool", ["tool"], silent)
