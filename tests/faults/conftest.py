import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.faults.served import Gates, Served


@pytest.fixture
def gates(tmp_path):
    return Gates(tmp_path / "gates")


@pytest.fixture
def serve(start_server, gates):
    return lambda **options: Served(*start_server(**gates.environment, **options))


class Disk:
    """A small tmpfs, mounted where only the processes started `through` it see it."""

    def __init__(self, path, holder):
        self.path = path
        self.seen_from_here = Path(f"/proc/{holder}/root{path}")
        self.through = ["nsenter", f"--target={holder}", "--user", "--mount", "--preserve-credentials"]

    def fill(self, leaving=0):
        with (self.seen_from_here / "filler").open("ab", buffering=0) as file:
            while (size := shutil.disk_usage(self.seen_from_here).free - leaving) > 0:
                with suppress(OSError):  # MongoDB took some of it meanwhile.
                    os.posix_fallocate(file.fileno(), file.seek(0, os.SEEK_END), size)

    def free(self):
        (self.seen_from_here / "filler").unlink()


@pytest.fixture
def mount(tmp_path):
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        pytest.skip("needs unshare and nsenter")
    holders = []

    def make(megabytes):
        (path := tmp_path.resolve() / "disk").mkdir()
        script = f'mount -t tmpfs -o size={megabytes}m tmpfs "$0" && echo mounted && read line'
        command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, path]
        holders.append(holder := subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        if not holder.stdout.readline():
            pytest.skip("this account cannot mount a tmpfs in a namespace of its own")
        return Disk(path, holder.pid)

    yield make
    for holder in holders:
        holder.communicate()


@pytest.fixture
def python(spawn):
    def run(disk, *arguments, **environment):
        process = spawn(*arguments, through=disk.through, **environment)
        said = "".join(process.communicate())
        return process.returncode, said

    return run
