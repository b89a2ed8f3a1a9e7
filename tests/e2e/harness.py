"""A real server and a real browser, for the browser tests and the benchmarks."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import sync_playwright

SQLSIGHT = [sys.executable, "-m", "sqlsight"]
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def environment(home):
    # Whatever server the developer's own store is on must stay out of this.
    kept = {name: value for name, value in os.environ.items() if name != "SQLSIGHT_MONGODB_URL"}
    return kept | {"SQLSIGHT_HOME": str(home), "SQLSIGHT_MODELS": str(home / "models.toml")}


@dataclass(frozen=True)
class Server:
    address: str
    home: Path

    def call(self, path, body=None, method=None):
        return json.loads(self.send(path, body, method) or "null")

    def send(self, path, body=None, method=None):
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        request = Request(
            f"{self.address}/api/{path}", data, {"Content-Type": "application/json"}, method=method
        )
        with build_opener(ProxyHandler({})).open(request) as reply:
            return reply.read()

    def upload(self, name, folder, **options):
        """Imports as the Data page does, which unlike the command does not wait for the map."""
        started = self.start_import(name, folder, filter(Path.is_file, folder.rglob("*")), **options)
        self.finish(lambda job: job["id"] == started)

    def start_import(self, name, folder, files, **options):
        upload = self.call("uploads", {})["id"]
        for file in files:
            self.call(f"uploads/{upload}/files?path={file.relative_to(folder)}", file.read_bytes(), "PUT")
        return self.call("imports", {"upload": upload, "name": name, **options})["id"]

    def wait_for_map(self, name, kind="wording"):
        dataset = self.dataset(name)
        self.call(f"datasets/{dataset['id']}/maps/{kind}", method="POST")
        (awaited,) = (each["job"] for each in dataset["maps"] if each["name"] == kind)
        self.finish(lambda job: job["id"] == awaited)

    def finish(self, is_awaited, seconds=300):
        deadline = time.monotonic() + seconds
        while unfinished := [job for job in filter(is_awaited, self.call("jobs")) if job["state"] != "done"]:
            assert unfinished[0]["state"] in ("queued", "running"), unfinished
            assert time.monotonic() < deadline, unfinished
            time.sleep(0.1)

    def run_import(self, name, *arguments):
        command = [*SQLSIGHT, "import", "--name", name, *map(str, arguments)]
        done = subprocess.run(command, env=environment(self.home), capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    def dataset(self, name):
        (found,) = (each for each in self.call("datasets") if each["name"] == name)
        return found

    def link(self, name, run=None, **query):
        dataset = self.dataset(name)
        chosen = next(each for each in dataset["runs"] if run in (None, each["name"]))
        return f"{self.address}/?{urlencode({'dataset': dataset['id'], 'run': chosen['id'], **query})}"


@contextmanager
def serving(home, *options, **how):
    command = [*SQLSIGHT, "serve", "--no-browser", "--port", "0", *options]
    with subprocess.Popen(
        command, env=environment(home), stdout=subprocess.PIPE, text=True, **how
    ) as process:
        try:
            words = process.stdout.readline().split()
            assert words, "sqlsight serve did not start"
            yield Server(next(word for word in words if word.startswith("http")), home)
        finally:
            process.terminate()


@contextmanager
def browsing(*flags):
    """The browser on PATH, or else Playwright's own."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, BROWSERS)), None), args=flags
        )
        try:
            yield browser
        finally:
            browser.close()
