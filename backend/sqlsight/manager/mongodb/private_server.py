"""The default MongoDB: one mongod per home, shared by every process that opens it.

Each user holds `users.lock` shared, so whoever can take it exclusively knows the server is unused.
mongod and its keeper hold `running.lock`.
"""

import errno
import fcntl
import hashlib
import os
import re
import socket
import stat
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pymongo import MongoClient
from pymongo.errors import PyMongoError

from sqlsight.downloads import conda_environment
from sqlsight.errors import SetupError
from sqlsight.manager.mongodb.locks import is_held, open_lock, try_lock
from sqlsight.manager.mongodb.room import DISK_FULL, is_full
from sqlsight.progress import Progress, silent

RELEASE_SERIES = "8.0"
"""Of new stores. mongod may refuse another series' data, so each store keeps to its own."""
CACHE_GIGABYTES = 0.25
SOCKET_PATH_BYTES = 100
START_SECONDS = 120
STOP_SECONDS = 30
POLL_SECONDS = 0.01
WATCH_SECONDS = 0.2
RETRY_SECONDS = 3


@contextmanager
def private_server(home: Path, progress: Progress) -> Iterator[str]:
    """The URL of this home's mongod, which runs at least until the block ends."""
    server = _Server(home / "mongodb")
    with open_lock(server.users_lock) as users:
        fcntl.flock(users, fcntl.LOCK_SH)
        server.await_ready(progress)
        leaving = threading.Event()
        watch = threading.Thread(target=server.revive_until, args=[leaving], daemon=True)
        watch.start()
        try:
            yield server.url
        finally:
            leaving.set()
            watch.join()
            if try_lock(users, fcntl.LOCK_EX):
                server.stop()


class _Server:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, exist_ok=True)
        self.folder = folder
        self.users_lock = folder / "users.lock"
        self.running_lock = folder / "running.lock"
        self.log = folder / "mongod.log"
        self.socket = _socket_folder(folder) / "mongod.sock"
        self.url = f"mongodb://{quote(str(self.socket), safe='')}"

    def await_ready(self, progress: Progress) -> None:
        if self._answers():
            return
        mongod = self._install(progress)
        started = False
        deadline = time.monotonic() + START_SECONDS
        while not self._answers():
            with open_lock(self.running_lock) as running:
                if try_lock(running, fcntl.LOCK_EX):
                    if started:
                        raise SetupError(f"MongoDB stopped while starting. {self._complaint()}")
                    self._start_keeper(mongod, running.fileno())
                    started = True
            if time.monotonic() > deadline:
                raise SetupError(f"MongoDB did not start in {START_SECONDS} s. {self._complaint()}")
            time.sleep(POLL_SECONDS)

    def revive_until(self, leaving: threading.Event) -> None:
        """Starts it again whenever it has ended, as after a kill or on a full disk."""
        pause = WATCH_SECONDS
        while not leaving.wait(pause):
            try:
                if not is_held(self.running_lock):
                    self.await_ready(silent)
                pause = WATCH_SECONDS
            except (SetupError, OSError):
                pause = RETRY_SECONDS

    def stop(self) -> None:
        """The keeper would do this soon after, but once a command ends its files should be free."""
        if self._is_listening():
            self._obeys("shutdown")
            deadline = time.monotonic() + STOP_SECONDS
            while is_held(self.running_lock) and time.monotonic() < deadline:
                time.sleep(POLL_SECONDS)

    def _install(self, progress: Progress) -> Path:
        record = self.folder / "version"
        series = record.read_text().strip() if record.exists() else ""
        if not series:
            record.write_text(f"{(series := RELEASE_SERIES)}\n")
        return conda_environment("mongodb", [f"mongodb {series}.*"], progress) / "bin" / "mongod"

    def _start_keeper(self, mongod: Path, running_lock: int) -> None:
        (self.folder / "data").mkdir(exist_ok=True)
        keeper = [sys.executable, "-I", "-S", str(Path(__file__).with_name("keeper.py"))]
        command = [
            str(mongod),
            f"--dbpath={self.folder / 'data'}",
            f"--bind_ip={self.socket}",
            "--nounixsocket",  # It would add a second one, in /tmp.
            f"--wiredTigerCacheSizeGB={CACHE_GIGABYTES}",
            "--setParameter=diagnosticDataCollectionEnabled=false",
            # It would make no index, and so no store, with less than 500 MB free.
            "--setParameter=indexBuildMinAvailableDiskSpaceMB=0",
            "--quiet",
        ]
        with suppress(FileNotFoundError):
            self.log.replace(self.log.with_name("previous.log"))  # It tells why that one ended.
        with self.log.open("wb") as log:
            subprocess.run(
                [*keeper, str(self.users_lock), str(running_lock), *command],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.folder,
                pass_fds=[running_lock],
                start_new_session=True,  # Out of reach of one user's Ctrl-C.
            )

    def _complaint(self) -> str:
        log = self.log.read_text(errors="replace") if self.log.exists() else ""
        # On a full disk it may not have been able to say so.
        if is_full(self.folder) or os.strerror(errno.ENOSPC) in log:
            return DISK_FULL
        errors = re.findall(r'"s":"[EF]".*?"msg":(.{,400})', log)
        cause = f"It said: {errors[0]}" if errors else "On x86-64 it needs a processor with AVX."
        return f"{cause}\nIts log is {self.log}."

    def _answers(self) -> bool:
        """A mongod that was just killed goes on accepting connections until its last thread has ended."""
        return self._is_listening() and self._obeys("ping")

    def _obeys(self, command: str) -> bool:
        with suppress(PyMongoError), MongoClient[Any](self.url, serverSelectionTimeoutMS=2000) as client:
            client.admin.command(command)
            return True
        return False

    def _is_listening(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self.socket)) == 0


def _socket_folder(preferred: Path) -> Path:
    """Whoever reaches the socket has the whole store, so only its owner may enter the folder."""
    folder, path = preferred, os.fsencode(preferred / "mongod.sock")
    # mongod splits its addresses at commas.
    if len(path) > SOCKET_PATH_BYTES or b"," in path or not path.isascii():
        # Not TMPDIR, which may differ between processes that must meet here.
        folder = Path(f"/tmp/sqlsight-{os.getuid()}-{hashlib.sha256(path).hexdigest()[:16]}")
        folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.getuid() or not stat.S_ISDIR(status.st_mode):
        raise SetupError(f"{folder} must be a folder of your own, since it holds MongoDB's socket.")
    folder.chmod(0o700)
    return folder
