"""Programs and models that PyPI does not carry, installed once from conda-forge."""

import hashlib
import os
import shutil
import tempfile
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, BinaryIO, cast

import platformdirs

from sqlsight.errors import SetupError
from sqlsight.progress import Progress

if TYPE_CHECKING:
    from rattler import Client, Gateway

CHANNEL = "conda-forge"
POLL_SECONDS = 0.1


def conda_environment(
    name: str, specs: Sequence[str], progress: Progress, *, with_dependencies: bool = True
) -> Path:
    """The folder that holds these packages. It exists only once they are all in it."""
    cache = os.environ.get("SQLSIGHT_CACHE") or platformdirs.user_cache_dir("sqlsight")
    digest = hashlib.sha256(repr((sorted(specs), with_dependencies)).encode()).hexdigest()[:8]
    prefix = Path(cache).expanduser().absolute() / f"{name}-{digest}"
    if not prefix.is_dir():
        try:
            _Installation(name, specs, with_dependencies, prefix).run_once(progress)
        except OSError as error:
            raise SetupError(
                f"Could not install {name} in {prefix.parent}: {error}. "
                "Set SQLSIGHT_CACHE to a folder that you can write to and that has free space."
            ) from error
    return prefix


class _Installation:
    """Builds an environment in a scratch folder, and publishes it by renaming."""

    def __init__(self, name: str, specs: Sequence[str], with_dependencies: bool, prefix: Path) -> None:
        self.name, self.specs, self.with_dependencies, self.prefix = name, specs, with_dependencies, prefix
        self.downloads = _Downloads()
        self.cancelled = threading.Event()

    def run_once(self, progress: Progress) -> None:
        from filelock import FileLock, Timeout

        attempts = self.prefix.with_name(f"{self.prefix.name}.partial")
        attempts.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{self.prefix}.lock")
        while not lock.is_locked:
            try:
                lock.acquire(timeout=POLL_SECONDS)
            except Timeout:
                progress(f"Waiting for another download of {self.name}", 0, None)
        try:
            if not self.prefix.is_dir():
                attempts.mkdir(exist_ok=True)
                # A folder of its own, since a cancelled attempt's threads may still be unpacking.
                self._watch(Path(tempfile.mkdtemp(dir=attempts)), progress)
        finally:
            shutil.rmtree(attempts, ignore_errors=True)
            lock.release()

    def _watch(self, scratch: Path, progress: Progress) -> None:
        """Reports from the caller's thread, which may have an event loop already, as a notebook's does."""
        import asyncio

        with ThreadPoolExecutor(1) as thread:
            work = thread.submit(asyncio.run, self._install_unless_cancelled(scratch))
            try:
                while not work.done():
                    wait([work], timeout=POLL_SECONDS)
                    received, total = self.downloads.received(), self.downloads.total
                    stage = "Unpacking" if total and received >= total else "Downloading"
                    progress(f"{stage} {self.name}", received, total)
            finally:
                self.cancelled.set()
        # Rattler's errors share no base class.
        if error := work.exception():
            raise SetupError(
                f"Could not install {self.name} from {CHANNEL}. It is needed once: check the network "
                "connection (HTTPS_PROXY and SSL_CERT_FILE are honoured) and the free space in "
                f"{self.prefix.parent}, then try again. The cause: {error}"
            ) from error
        (scratch / "environment").rename(self.prefix)

    async def _install_unless_cancelled(self, scratch: Path) -> None:
        import asyncio

        install = asyncio.create_task(self._install(scratch))
        while not (install.done() or self.cancelled.is_set()):
            await asyncio.wait([install], timeout=POLL_SECONDS)
        install.cancel()
        await install

    async def _install(self, scratch: Path) -> None:
        from rattler import Client, Gateway
        from rattler.networking import RetryMiddleware

        client = Client([RetryMiddleware()])
        gateway = Gateway(scratch / "index", client=client)
        await (self._solve_and_link if self.with_dependencies else self._unpack)(scratch, client, gateway)

    async def _solve_and_link(self, scratch: Path, client: "Client", gateway: "Gateway") -> None:
        from rattler import InstallerReporter, VirtualPackage, install, solve

        records = await solve([CHANNEL], self.specs, gateway, virtual_packages=VirtualPackage.detect())
        self.downloads.total = sum(record.size or 0 for record in records)
        await install(
            records,
            scratch / "environment",
            alternative_target_prefix=self.prefix,
            cache_dir=scratch / "packages",
            client=client,
            reporter=cast(InstallerReporter, self.downloads),
        )

    async def _unpack(self, scratch: Path, client: "Client", gateway: "Gateway") -> None:
        """Rattler links a Python package only beside a Python, so these are laid out as archived."""
        from rattler import Subdir
        from rattler.package_streaming import download_to_writer, extract

        records = []
        for spec in self.specs:
            found = await gateway.query([CHANNEL], [Subdir.current(), "noarch"], [spec], recursive=False)
            builds = [record for platform in found for record in platform]
            if not builds:
                raise LookupError(f"no package matches {spec}")
            records.append(max(builds, key=lambda record: (record.version, record.build_number)))
        self.downloads.total = sum(record.size or 0 for record in records)
        for number, record in enumerate(records):
            archive = scratch / record.file_name
            with archive.open("wb") as file:
                await download_to_writer(client, record.url, self.downloads.counting(number, file))
            sha256, _ = extract(archive, scratch / "environment")
            if sha256 != record.sha256:
                raise ValueError(f"{record.file_name} does not match its checksum")


class _Downloads:
    """Counts the bytes received. It is also Rattler's reporter, whose other events it lets pass."""

    def __init__(self) -> None:
        self.total: int | None = None
        self.bytes_by_package: dict[int, int] = {}

    def received(self) -> int:
        return sum(list(self.bytes_by_package.values()))

    def counting(self, package: int, file: BinaryIO) -> SimpleNamespace:
        def write(chunk: bytes) -> None:
            file.write(chunk)
            self.bytes_by_package[package] = file.tell()

        return SimpleNamespace(write=write)

    def on_download_progress(self, package: int, received: int, size: int | None) -> None:
        self.bytes_by_package[package] = received

    def __getattr__(self, event: str) -> Any:
        # What an event returns is passed to the next, so a package keeps its operation's number.
        return lambda number=0, *details: number
