"""A dataset with its runs, an empty store, and the interfaces, each started when it is first needed."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any
from urllib.error import HTTPError

from playwright.sync_api import Page

from benchmarks.measuring import Work
from tests.e2e.harness import SQLSIGHT, Server, browsing, environment, serving

STORED = "stored"
JOB_PATIENCE, BROWSER_PATIENCE = 1800, 120
"""In seconds."""
_UNFINISHED = ("queued", "running")


class Workbench(ExitStack):
    def __init__(self, questions: Path, runs: Sequence[Path], folder: Path, *options: str) -> None:
        """`options` are given to every import."""
        super().__init__()
        self.questions, self.runs, self.folder, self.options = questions, runs, folder, options
        self.home = folder / "home"
        self.home.mkdir(parents=True, exist_ok=True)

    def command(self, *arguments: object, home: Path | None = None) -> Work:
        return partial(self._run, [*SQLSIGHT, *map(str, arguments)], home)

    def python(self, code: str) -> Work:
        """It is given `sqlsight`, `questions` and `runs`, and runs in the scratch folder."""
        given = f"import sqlsight; questions, *runs = {[str(it) for it in (self.questions, *self.runs)]}"
        return partial(self._run, [sys.executable, "-c", f"{given}\n{code}"])

    def importing(self, *runs: object, name: str = STORED) -> Work:
        return self.command("import", self.questions, *runs, f"--name={name}", *self.options)

    @cached_property
    def size(self) -> int:
        return len(self.questions.read_bytes().splitlines())

    @cached_property
    def stored(self) -> str:
        """The name of the dataset with its runs, which are imported now unless a row has done that."""
        if STORED not in str(self.command("list")()):
            self.importing(*self.runs)()
        return STORED

    @cached_property
    def server(self) -> Server:
        return self.enter_context(serving(self.home))

    @cached_property
    def dataset(self) -> dict[str, Any]:
        name = self.stored
        return self.server.dataset(name)

    @cached_property
    def page(self) -> Page:
        page = self.enter_context(browsing()).new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(1000 * BROWSER_PATIENCE)
        return page

    def wait_for(self, is_awaited: Callable[[dict[str, Any]], bool]) -> None:
        """Until those jobs are done."""
        self.server.finish(is_awaited, JOB_PATIENCE)

    def quieten(self) -> None:
        """Cancels what a server starts by itself, such as verification, which would slow the next row."""
        while "server" in vars(self) and (
            busy := [job["id"] for job in self.server.call("jobs") if job["state"] in _UNFINISHED]
        ):
            for job in busy:
                with suppress(HTTPError):  # It has ended meanwhile.
                    self.server.send(f"jobs/{job}/cancel", method="POST")
            time.sleep(0.2)

    def write_rows(self, name: str, rows: Sequence[object]) -> Path:
        (path := self.folder / name).parent.mkdir(exist_ok=True)
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    def _run(self, command: list[str], home: Path | None = None) -> str:
        done = subprocess.run(
            command, env=environment(home or self.home), cwd=self.folder, capture_output=True, text=True
        )
        if done.returncode:
            raise RuntimeError(done.stderr[-1000:])
        return done.stdout
