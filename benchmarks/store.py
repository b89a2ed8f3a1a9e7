"""Times import, export and the API's replies, as whole processes and over HTTP.

`--gigabytes N` instead imports and exports one database of that size.
"""

import argparse
import json
import os
import random
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from benchmarks.inputs import SPIDER

SQLSIGHT = [sys.executable, "-m", "sqlsight"]
REPEATS = 15


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=10_000, help="the size of the larger set")
    parser.add_argument("--gigabytes", type=float)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        os.environ["SQLSIGHT_HOME"] = str(folder / "home")
        os.environ.pop("SQLSIGHT_MONGODB_URL", None)
        subprocess.run([*SQLSIGHT, "list"], check=True, capture_output=True)
        if arguments.gigabytes:
            large_database(folder, arguments.gigabytes)
            return
        command("list, starting and stopping MongoDB", "list")
        dataset(folder, "spider", SPIDER / "dev.json", SPIDER / "predictions" / "dail_sql_gpt4.txt")
        dataset(folder, "larger", *write_larger_set(folder, arguments.questions))


def dataset(folder: Path, name: str, questions: Path, predictions: Path) -> None:
    print(f"\n{name}: {len(json.loads(questions.read_bytes())):,} questions")
    importing = ("import", questions, f"--name={name}", f"--databases={SPIDER / 'database'}")
    command("import, with its map", *importing, f"first={predictions}")
    with serving() as address:
        command("import of a second run", *importing, f"second={predictions}")
        for suffix in ("jsonl", "csv", "xlsx", "zip"):
            command(
                f"export of one run to .{suffix}",
                "export",
                name,
                "--run=first",
                f"--output={folder}/x.{suffix}",
            )
        replies(address)


def replies(address: str) -> None:
    def call(path: str, body: Any = None) -> bytes:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{address}/api/{path}", body and json.dumps(body).encode()) as reply:
            return bytes(reply.read())

    stored = json.loads(call("datasets"))[-1]
    questions, run = f"datasets/{stored['id']}", f"runs/{stored['runs'][0]['id']}"
    chance = random.Random(0)

    def scattered(count: int) -> dict[str, list[int]]:
        return {"indexes": sorted(chance.sample(range(stored["questions"]), count))}

    requests: dict[str, Callable[[], bytes]] = {
        "datasets": lambda: call("datasets"),
        "question columns": lambda: call(f"{questions}/columns"),
        "run columns": lambda: call(f"{run}/columns"),
        "map": lambda: call(f"{questions}/maps/wording"),
        "search": lambda: call(f"{run}/search?text=singer"),
        "50 scattered instances": lambda: call(f"{run}/instances", scattered(50)),
        "500 scattered instances": lambda: call(f"{run}/instances", scattered(500)),
    }
    for label, request in requests.items():
        times = []
        for _ in range(REPEATS):
            started = time.perf_counter()
            size = len(request())
            times.append(1000 * (time.perf_counter() - started))
        print(f"{label:40}{statistics.median(times):8.1f} ms (first {times[0]:.0f}), {size / 1000:,.0f} kB")


def write_larger_set(folder: Path, count: int) -> tuple[Path, Path]:
    """Spider dev over and over, with a comment that keeps every query distinct."""
    rows = json.loads((SPIDER / "dev.json").read_bytes())
    lines = (SPIDER / "predictions" / "dail_sql_gpt4.txt").read_text().splitlines()
    questions, predictions = [], []
    for index in range(count):
        row, line = rows[index % len(rows)], lines[index % len(rows)]
        text, gold = f"{row['question']} ({index})", f"{row['query']} /* {index} */"
        questions.append({"db_id": row["db_id"], "question": text, "query": gold})
        predictions.append(f"{line.rstrip('; ')} /* {index} */\n")
    (folder / "larger.json").write_text(json.dumps(questions))
    (folder / "larger.txt").write_text("".join(predictions))
    return folder / "larger.json", folder / "larger.txt"


def large_database(folder: Path, gigabytes: float) -> None:
    with closing(sqlite3.connect(folder / "big.sqlite")) as database:
        database.executescript(
            f"""CREATE TABLE item (id INTEGER PRIMARY KEY, content BLOB);
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT {int(gigabytes * 10_000)})
            INSERT INTO item SELECT i, randomblob(100000) FROM n"""
        )
    (folder / "gold.sql").write_text("SELECT max(id) FROM item\tbig\n")
    (folder / "run.txt").write_text("SELECT count(*) FROM item\n")
    print(f"one database of {(folder / 'big.sqlite').stat().st_size / 1e9:.1f} GB")
    importing = ("import", folder / "gold.sql", "--name=big")
    command("import, with its map", *importing, folder / "run.txt")
    command("import of a second run", *importing, f"second={folder / 'run.txt'}")
    command("export to .zip", "export", "big", f"--output={folder / 'big.zip'}")
    command("delete", "delete", "big", "--yes")


def command(label: str, *arguments: object) -> None:
    started, own, mongo = time.perf_counter(), 0, 0
    with subprocess.Popen(
        [*SQLSIGHT, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as run:
        watched, mongod = psutil.Process(run.pid), None
        while run.poll() is None:
            with suppress(psutil.Error):
                own = max(own, sum(each.memory_info().rss for each in [watched, *watched.children(True)]))
                lock = Path(os.environ["SQLSIGHT_HOME"], "mongodb", "data", "mongod.lock").read_text()
                mongod = mongod or (psutil.Process(int(lock)) if lock else None)
                mongo = max(mongo, mongod.memory_info().rss if mongod else 0)
            time.sleep(0.05)
        if run.returncode:
            sys.exit(run.communicate()[1].decode())
    seconds = time.perf_counter() - started
    print(f"{label:40}{seconds:8.1f} s, peak {own / 1e6:,.0f} MB + MongoDB {mongo / 1e6:,.0f} MB")


@contextmanager
def serving() -> Iterator[str]:
    with subprocess.Popen(
        [*SQLSIGHT, "serve", "--port=0", "--no-browser"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout is not None
            yield re.findall(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
