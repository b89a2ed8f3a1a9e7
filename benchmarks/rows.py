"""Runs a table of rows at two sizes, and holds each to the targets for growth and memory."""

import sys
import traceback
from argparse import ArgumentParser
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.large_set import large_set
from benchmarks.measuring import Measurement, Work, measure, print_table
from benchmarks.workbench import Workbench

Row = Callable[[Workbench], Work]
"""Gets ready, and returns what is to be timed."""
Rows = Mapping[tuple[str, str], Row]
"""By work and interface."""

MOST_GROWTH = 12
"""In time, for ten times the questions."""
MOST_BYTES = 4 * 10**9


def run_at_two_sizes(rows: Rows, size: int, runs: slice, on_request: Collection[str] = ()) -> None:
    """`on_request` names the work that is too slow to be run unasked."""
    parser = ArgumentParser()
    parser.add_argument("words", nargs="*", help="run only the rows whose work or interface holds one")
    parser.add_argument("--sizes", type=int, nargs=2, default=[size, 10 * size], metavar="QUESTIONS")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the stores and files there")
    arguments = parser.parse_args()
    words, (small, large) = [word.lower() for word in arguments.words], arguments.sizes
    chosen = {
        name: row
        for name, row in rows.items()
        if (any(word in " ".join(name).lower() for word in words) if words else name[0] not in on_request)
    }
    if not chosen:
        parser.error(f"no row is called that. There are: {'; '.join(dict.fromkeys(it for it, _ in rows))}")

    def run(count: int) -> dict[tuple[str, str], Measurement | None]:
        inputs = large_set(count)
        with TemporaryDirectory() as scratch:
            folder = Path(arguments.keep or scratch, str(count)).resolve()
            with Workbench(inputs.questions, inputs.runs[runs], folder) as bench:
                return run_rows(chosen, bench)

    first, second = run(small), run(large)
    works = list(dict.fromkeys(work for work, _ in chosen))
    print_table(
        ("Work", "Through", f"{small:,} questions", f"{large:,} questions", "Times as long", "Targets"),
        (
            (*name, first[name] or "failed", second[name] or "failed", *_verdict(first[name], second[name]))
            for name in sorted(chosen, key=lambda name: works.index(name[0]))
        ),
    )
    sys.exit(not all([*first.values(), *second.values()]))


def run_rows(rows: Rows, bench: Workbench) -> dict[tuple[str, str], Measurement | None]:
    """None for a row that fails. Each figure also goes to standard error as soon as it is known."""
    found: dict[tuple[str, str], Measurement | None] = {}
    for name, row in rows.items():
        try:
            work = row(bench)
            bench.quieten()
            found[name] = measure(work, bench.folder)
        except Exception:
            traceback.print_exc(limit=-2)
            found[name] = None
        print(f"{bench.folder.name}: {', '.join(name)}: {found[name] or 'failed'}", file=sys.stderr)
    return found


def _verdict(small: Measurement | None, large: Measurement | None) -> tuple[str, str]:
    if not (small and large):
        return "", "missed"
    growth = large.seconds / small.seconds
    met = {"time": growth <= MOST_GROWTH, "memory": max(small.peak_bytes, large.peak_bytes) < MOST_BYTES}
    missed = " and ".join(name for name, holds in met.items() if not holds)
    return f"{growth:.1f}", f"missed: {missed}" if missed else "met"
