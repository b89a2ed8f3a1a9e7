"""A real server as a browser uses it, and gates at which its jobs halt."""

import json
import os
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path

import psutil

from tests.store_fixtures import wait_for


class Gates:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        paths = [str(Path(__file__).with_name("gate")), os.environ.get("PYTHONPATH")]
        self.environment = {"GATES": str(folder), "PYTHONPATH": os.pathsep.join(filter(None, paths))}

    def close(self, name):
        (self.folder / name).touch()

    def halted(self, name):
        return psutil.Process(int(wait_for((self.folder / name).read_text)))

    def open(self, name):
        (self.folder / name).unlink()


class Served:
    def __init__(self, process, address):
        self.process, self.address = process, address

    def ask(self, path, body=None, method=None):
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        request = urllib.request.Request(f"{self.address}/api/{path}", data, method=method)
        try:
            reply = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            content = reply.read()
            return reply.status, json.loads(content) if content.startswith((b"{", b"[")) else content

    def __call__(self, *request):
        status, content = self.ask(*request)
        assert status < 300, content
        return content

    def put(self, upload, name, file):
        self(f"uploads/{upload}/files?path={name}", file.read_bytes(), "PUT")

    def upload(self, pets, run):
        upload = self("uploads", b"")["id"]
        for name, file in {"dev.json": pets.dataset, "pets.sqlite": pets.database, "run.txt": run}.items():
            self.put(upload, name, file)
        return upload

    def start_import(self, upload, name):
        return self("imports", {"upload": upload, "name": name, "timeout": 3600})["id"]

    def job_when(self, job, condition):
        def found():
            status, jobs = self.ask("jobs")
            return status == 200 and next((it for it in jobs if it["id"] == job and condition(it)), None)

        return wait_for(found)

    def ended(self, job):
        return self.job_when(job, lambda it: it["state"] not in ("queued", "running"))

    def retry(self, job):
        self(f"jobs/{job}/retry", b"")
        assert self.ended(job)["error"] is None

    def runs(self):
        return {it["name"]: [run["predictions"] for run in it["runs"]] for it in self("datasets")}

    def stop(self):
        self.process.terminate()
        assert "Traceback" not in (said := self.process.communicate()[1]), said


def assert_all_end(processes):
    def is_gone(process):
        with suppress(psutil.NoSuchProcess):
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        return True

    wait_for(lambda: all(map(is_gone, processes)))
