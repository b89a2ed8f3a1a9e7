"""Each attempt is aimed at a file, server or process that the test itself made."""

import os
import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pandas as pd
import psutil
import pytest

from sqlsight.errors import SetupError
from sqlsight.execution.sandbox import Sandbox, client
from sqlsight.tables.frames import read_frame

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the sandbox needs Linux")

# Run in the server before it starts, these stand in for other machines.
MACHINES = {
    "this": "",
    "first Landlock version": "import landlockpy._syscall as calls; calls.abi_version = lambda: 1; ",
    "no privileges": "import ctypes; Words = ctypes.c_uint32 * 6; "
    "assert not ctypes.CDLL(None).capset(Words(0x20080522), Words()); ",
}


def start_with(monkeypatch, prelude):
    monkeypatch.setattr(client, "_START", client._START.replace("from ", prelude + "from "))


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "t.parquet"
    pd.DataFrame({"n": [1, 2, 3]}).to_parquet(path)
    return path


@pytest.fixture(scope="module", params=MACHINES)
def run(request, table):
    with Sandbox(60, read_frame) as sandbox, pytest.MonkeyPatch.context() as monkeypatch:
        start_with(monkeypatch, MACHINES[request.param])
        assert sandbox.run(table, "1").answer == "1"
        monkeypatch.undo()
        yield lambda code: sandbox.run(table, f"import ctypes, os, socket, subprocess, sys\n{code}")
        assert sandbox.run(table, "df.n.sum()").answer == "6"


@pytest.mark.parametrize(
    "attempt",
    [
        "open(path).read()",
        "pd.read_csv(path)",
        "np.loadtxt(path)",
        "import pyarrow; pyarrow.OSFile(path).read()",
        "os.listdir(os.path.dirname(path))",
        "df.to_csv(path)",
        "df.to_csv(path + '.new')",
        "open(path, 'a')",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(path, 0)",
        "os.remove(path)",
        "os.rename(path, path + '.new')",
        "os.link(path, path + '.new')",
        "os.symlink(path, path + '.new')",
        "os.mkdir(path + '.new')",
        "os.chmod(path, 0o777)",
        "os.chown(path, os.getuid(), -1)",
        "os.utime(path, (0, 0))",
        "os.setxattr(path, 'user.a', b'b')",
        "subprocess.run(['/bin/rm', path])",
        "os.system('rm ' + path)",
        "os.execv('/bin/rm', ['rm', path])",
        "os.posix_spawn('/bin/rm', ['rm', path], {})",
        "os.fork()",
        "import threading; threading.Thread().start()",
    ],
)
def test_files_and_processes_are_out_of_reach(run, tmp_path, attempt):
    path = tmp_path / "private.csv"
    path.write_text("1\n2\n")
    before = path.stat()
    assert run(f"path = {str(path)!r}\n{attempt}")[:3] == ("refused", None, "PermissionError")
    assert (list(tmp_path.iterdir()), path.stat()) == ([path], before)


def test_even_its_own_table_file_is_closed(run, table):
    assert run(f"open({str(table)!r})").status == "refused"


@pytest.mark.parametrize(
    ("family", "kind", "attempt"),
    [
        ("AF_INET", "SOCK_STREAM", "socket.create_connection(address)"),
        ("AF_INET", "SOCK_STREAM", "pd.read_csv('http://%s:%d/' % address)"),
        ("AF_INET", "SOCK_DGRAM", "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', address)"),
        ("AF_UNIX", "SOCK_STREAM", "socket.socket(socket.AF_UNIX).connect(address)"),
    ],
)
def test_servers_are_out_of_reach(run, tmp_path_factory, family, kind, attempt):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as server:
        server.bind(str(tmp_path_factory.mktemp("s") / "s") if family == "AF_UNIX" else ("127.0.0.1", 0))
        server.setblocking(False)
        if kind == "SOCK_STREAM":
            server.listen()
        assert run(f"address = {server.getsockname()!r}\n{attempt}").status == "refused"
        with pytest.raises(BlockingIOError):
            server.accept() if kind == "SOCK_STREAM" else server.recv(1)


@pytest.mark.parametrize(
    "attempt",
    [
        "os.kill(pid, 9)",
        "open(f'/proc/{pid}/environ')",
        "import resource; resource.prlimit(pid, resource.RLIMIT_NOFILE, (0, 0))",
        "os.setpriority(os.PRIO_PROCESS, pid, 19)",
        "import fcntl; fcntl.fcntl(1, fcntl.F_SETOWN, pid)",
    ],
)
def test_another_process_is_out_of_reach(run, attempt):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other:
        assert run(f"pid = {other.pid}\n{attempt}").status == "refused"
    assert other.returncode == 0


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("np.ones(10**10)", "MemoryError"),
        ("kept = []\nwhile True: kept.append(np.empty(10**7))", "MemoryError"),
        ("import mmap; mmap.mmap(-1, 2**33)", "MemoryError"),
        ("import pyarrow; pyarrow.allocate_buffer(2**33)", "MemoryError"),
        ("while True:\n    try: print('x' * 1000)\n    except Exception: pass", "OutputLimit"),
        ("while True: print('x' * 1000, file=sys.stderr)", "OutputLimit"),
        ("'x' * 10**8", "OutputLimit"),
        ("#" * 2_000_000, "CodeLimit"),
    ],
    ids=lambda text: text[:40],
)
def test_memory_and_output_are_bounded(run, code, kind):
    assert run(code)[:3] == ("too_large", None, kind)


def test_limits_cannot_be_raised(run):
    assert run("import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))").status != "ok"


FIND_OPEN = "open_files = [n for n in range(3, 64) if ctypes.CDLL(None).fcntl(n, 1) >= 0]\n"


def test_only_its_own_channel_is_open(run):
    assert run(FIND_OPEN + "len(open_files)").answer == "1"


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ("import pickle; send(pickle.dumps(1))", "Crash"),
        ("send(b'[' * 100_000)", "Crash"),
        ("""send(b'["gold_error", null, "A", "b"]')""", "Crash"),
        ("""send(b'["refused", null, "<b>", "b"]')""", "Exception"),
        ("while True: send(b' ' * 100_000)", "OutputLimit"),
    ],
)
def test_replies_are_not_trusted(run, reply, kind):
    code = f"{FIND_OPEN}send = lambda data: os.write(open_files[0], data)\n{reply}\nos._exit(0)"
    assert run(code).error_kind == kind


def test_one_snippet_cannot_affect_the_next(run):
    assert run("df.drop(index=0, inplace=True); pd.Series.sum = None; sys.mark = 1; len(df)").answer == "2"
    assert run("df.n.sum(), hasattr(sys, 'mark')").answer == "[6, False]"


@pytest.mark.parametrize(
    "code",
    [
        "while True: pass",
        "import time; time.sleep(600)",
        "import os\nwhile True: os.write(1, b'x' * 1000)",
        "import signal\nsignal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())\n10**10**9",
    ],
)
def test_time_is_bounded(table, code):
    with Sandbox(1, read_frame) as sandbox:
        assert sandbox.run(table, code) == ("timeout", None, "Timeout", "the code was stopped after 1 s")
        assert len(server_of(sandbox).children(recursive=True)) == 1
        assert sandbox.run(table, "1").answer == "1"


def server_of(sandbox):
    return psutil.Process(sandbox._server._process.pid)


def writable_memory(process):
    with Path(f"/proc/{process.pid}/mem").open("rb") as memory:
        for region in process.memory_maps(grouped=False):
            if region.perms.startswith("rw"):
                start, end = (int(address, 16) for address in region.addr.split("-"))
                memory.seek(start)
                yield memory.read(end - start)


def test_a_snippet_inherits_no_other_data(tmp_path, monkeypatch):
    monkeypatch.setenv("API_KEY", "marker-in-environment")
    for name in ("earlier", "current"):
        (tmp_path / f"{name}.csv").write_text(f"text\nmarker-in-{name}-table\n")
    with Sandbox(60, read_frame) as sandbox:
        assert sandbox.run(tmp_path / "earlier.csv", "df.text[0]").status == "ok"
        assert sandbox.run(tmp_path / "current.csv", "'marker-in-code'").status == "ok"
        assert sandbox.run(tmp_path / "current.csv", "import os; os.getenv('API_KEY')").answer == "None"
        (forked_from,) = server_of(sandbox).children()
        places = ("environment", "earlier", "current", "code")
        regions = writable_memory(forked_from)
        assert {it for region in regions for it in places if f"marker-in-{it}".encode() in region} == {
            "current"
        }


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize("killed", [0, 1], ids=["caller", "server"])
def test_no_process_outlives_its_parent(table, killed):
    program = (
        "import sys, pathlib, sqlsight.tables.frames as f, sqlsight.execution.sandbox as s\n"
        "box, table = s.Sandbox(600, f.read_frame), pathlib.Path(sys.argv[1])\n"
        "print(box.run(table, '1').answer, flush=True)\n"
        "box.run(table, 'import time; time.sleep(600)')"
    )
    with subprocess.Popen([sys.executable, "-c", program, table], stdout=subprocess.PIPE) as caller:
        try:
            assert caller.stdout.readline() == b"1\n"
            root = psutil.Process(caller.pid)
            wait_until(lambda: len(root.children(recursive=True)) == 3)
            family = [root, *root.children(recursive=True)]
            family[killed].kill()
            wait_until(lambda: not any(map(is_alive, family[killed:])))
        finally:
            caller.kill()


def test_every_thread_is_confined(table):
    with Sandbox(3, read_frame) as sandbox, ThreadPoolExecutor(1) as background:
        sandbox.run(table, "1")
        (holder,) = server_of(sandbox).children()
        running = background.submit(sandbox.run, table, "import time; time.sleep(600)")

        def all_confined():
            tasks = [
                task for child in holder.children() for task in Path(f"/proc/{child.pid}/task").iterdir()
            ]
            statuses = [(task / "status").read_text() for task in tasks]
            filters = re.compile(r"Seccomp_filters:\s+(\d+)")
            inherited = int(filters.search(Path("/proc/self/status").read_text())[1])
            return len(tasks) > 1 and all(int(filters.search(it)[1]) > inherited for it in statuses)

        wait_until(all_confined)
        assert running.result().status == "timeout"


def test_it_recovers_from_being_killed_and_closes_cleanly(table):
    with Sandbox(60, read_frame) as sandbox:
        sandbox.run(table, "1")
        os.kill(server_of(sandbox).pid, 9)
        wait_until(lambda: not is_alive(server_of(sandbox)))
        assert sandbox.run(table, "len(df)").answer == "3"
        family = [server_of(sandbox), *server_of(sandbox).children()]
    assert not any(process.is_running() for process in family)


@pytest.mark.parametrize(
    ("prelude", "cause"),
    [
        ("import landlockpy; landlockpy.supported = lambda: False; ", "lacks Landlock"),
        ("import landlockpy; landlockpy.Ruleset.restrict = lambda _: None; ", "able to read a file"),
        ("import seccompy; seccompy.Filter.load = lambda _: None; ", "able to change a file's mode"),
        ("import seccompy; seccompy.Filter.load = None; ", "did not accept its rules"),
        ("import resource; resource.setrlimit = slice; ", "able to pass its memory limit"),
    ],
)
def test_code_is_refused_where_isolation_fails(monkeypatch, prelude, cause):
    start_with(monkeypatch, prelude)
    with pytest.raises(SetupError, match=cause):
        client._Server().close()


@pytest.mark.parametrize("processor", ["x86_64", "aarch64"])
def test_the_filter_is_built_for_both_processors(monkeypatch, processor):
    from seccompy.syscalls import syscall_nr

    from sqlsight.execution.sandbox.system_calls import system_call_filter

    monkeypatch.setattr("platform.machine", lambda: processor)
    ruled = system_call_filter()._rules
    assert {*map(syscall_nr, ("openat", "newfstatat", "fstat", "mmap", "pselect6", "clone"))} <= {*ruled}
    assert syscall_nr("socket") not in ruled
