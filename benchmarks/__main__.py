"""Runs the benchmarks named on the command line, or all of them, each in a process of its own.

`NAME:WORD,WORD` passes those words to a benchmark. One that fails does not stop the others.
"""

import re
import subprocess
import sys

from benchmarks.inputs import DATA

BENCHMARKS = (
    "scoring_speed",
    "verification",
    "question_map",
    "checklist",
    "breadth",
    "scale",
    "many_runs",
    "dashboard",
    "agreement",
    "mistakes",
    "slices",
    "suspicion",
    "sandbox",
)

if not DATA.is_dir():
    sys.exit("The benchmarks need Spider, SParC and BIRD with real predictions; see docs/performance.md.")
failed = []
for request in sys.argv[1:] or BENCHMARKS:
    name, *words = re.split("[:,]", request)
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *words]).returncode:
        failed.append(name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
