"""Spider dev with 23 published runs: the work that grows with the number of runs."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.breadth import browser, command_line, http
from benchmarks.inputs import SPIDER
from benchmarks.measuring import print_table
from benchmarks.rows import Rows, run_rows
from benchmarks.workbench import Workbench

ROWS: Rows = {
    ("Import, with the first map", "Command"): lambda it: it.importing(*it.runs),
    ("Export to JSON Lines", "Command"): command_line.exporting("jsonl"),
    **{(work, "HTTP"): http.ROWS[work] for work in ("List datasets", "Report", "Instance", "Review queue")},
    **{(work, "Browser"): browser.ROWS[work] for work in ("Explore", "Compare", "Review queue")},
    ("Add a run", "Command"): command_line.ROWS["Add a run"],
}


def main() -> None:
    runs = sorted((SPIDER / "predictions").iterdir())
    # The older runs hold joins that never finish.
    with (
        TemporaryDirectory() as scratch,
        Workbench(SPIDER / "dev.json", runs, Path(scratch, "spider").resolve(), "--timeout=2") as bench,
    ):
        found = run_rows(ROWS, bench)
    print_table(
        ("Work", "Through", f"1,034 questions, {len(runs)} runs"),
        ((*name, measured or "failed") for name, measured in found.items()),
    )
    sys.exit(not all(found.values()))


if __name__ == "__main__":
    main()
