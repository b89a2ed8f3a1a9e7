"""Stores, exports and deletes one database of some gigabytes: `python -m benchmarks.large_database 3`."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.breadth import command_line
from benchmarks.measuring import print_table
from benchmarks.rows import Rows, run_rows
from benchmarks.workbench import Workbench

ROWS: Rows = {
    ("Import", "Command"): command_line.ROWS["Import"],
    ("Add a run", "Command"): command_line.ROWS["Add a run"],
    ("Export to a zip", "Command"): command_line.exporting("zip"),
    ("Delete", "Command"): lambda it: it.command("delete", it.stored, "--yes"),
}


def main(gigabytes: float = 3) -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        with closing(sqlite3.connect(folder / "big.sqlite")) as database:
            database.executescript(
                f"""CREATE TABLE item (id INTEGER PRIMARY KEY, content BLOB);
                WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT {int(gigabytes * 10**4)})
                INSERT INTO item SELECT i, randomblob(100000) FROM n"""
            )
        (folder / "gold.sql").write_text("SELECT max(id) FROM item\tbig\n")
        (folder / "run.txt").write_text("SELECT count(*) FROM item\n")
        with Workbench(folder / "gold.sql", [folder / "run.txt"], folder / "work") as bench:
            found = run_rows(ROWS, bench)
    print_table(("Work", f"{gigabytes:g} GB"), ((work, it or "failed") for (work, _), it in found.items()))


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
