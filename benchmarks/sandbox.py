"""Runs DataBench's real code in the sandbox: how fast, and why an answer differs from the recorded one."""

import json
import statistics
import subprocess
import sys
import time
from collections import Counter

from benchmarks.real_code import Snippet, real_snippets
from benchmarks.sandbox_causes import SANDBOX, cause
from sqlsight.execution.sandbox import CodeOutcome, Sandbox, sandbox_versions
from sqlsight.execution.sandbox.client import ENVIRONMENT
from sqlsight.tables.frames import read_frame

TIMEOUT = 30
FRESH_EVERY = 100
# The least that a process for each snippet must do: no warming up, and no trial of the isolation.
FRESH_PROCESS = f"""
import json, os, pathlib, sys
from sqlsight.execution.sandbox.confinement import Confinement
from sqlsight.execution.sandbox.snippet import run_snippet
from sqlsight.tables.frames import read_frame
frame = read_frame(pathlib.Path(sys.argv[1]))
Confinement().enter(os.dup(1), {TIMEOUT}, 0)
print(json.dumps(run_snippet(sys.argv[2], frame)), flush=True)
os._exit(0)
"""


def main() -> None:
    everything = list(real_snippets())
    snippets = sorted((it for it in everything if it.table and it.table.exists()), key=lambda it: it.table)
    print(f"{len(snippets):,} runs of {len(everything):,} have their table, with {sandbox_versions()}")
    outcomes, forked, fresh = [], [], []
    with Sandbox(TIMEOUT, read_frame) as sandbox:
        for number, snippet in enumerate(snippets):
            start = time.perf_counter()
            outcomes.append(sandbox.run(snippet.table, snippet.code))
            if snippet.code.strip():
                forked.append(time.perf_counter() - start)
                # In turns, so that both meet the same load.
                if number % FRESH_EVERY == 0:
                    fresh.append(time_fresh_process(snippet, outcomes[-1]))
    ours, plain = statistics.mean(forked), statistics.mean(fresh)
    print(f"Sandbox, its start and table reading included: {ours * 1000:.1f} ms a snippet ({len(forked):,})")
    print(
        f"A fresh sandboxed process each: {plain * 1000:.0f} ms ({len(fresh)}), {plain / ours:.0f} times that"
    )
    report_causes(snippets, outcomes)


def time_fresh_process(snippet: Snippet, expected: CodeOutcome) -> float:
    command = [sys.executable, "-c", FRESH_PROCESS, snippet.table, snippet.code]
    start = time.perf_counter()
    reply = subprocess.run(command, env=ENVIRONMENT, input=b"", capture_output=True, check=True).stdout
    seconds = time.perf_counter() - start
    assert json.loads(reply)[0] == expected.status
    return seconds


def report_causes(snippets: list[Snippet], outcomes: list[CodeOutcome]) -> None:
    causes = list(map(cause, snippets, outcomes))
    for name, count in Counter({SANDBOX: 0, **Counter(causes)}).most_common():
        print(f"{count:6,}  {name}")
    for snippet, outcome, name in zip(snippets, outcomes, causes, strict=True):
        if name == SANDBOX or outcome.status == "too_large":
            print(f"{snippet.source}: {snippet.code!r}: {outcome.error}")
    print("Errors:", dict(Counter(it.error_kind for it in outcomes if it.error_kind).most_common()))


if __name__ == "__main__":
    main()
