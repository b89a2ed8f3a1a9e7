"""Runs the benchmarks named on the command line, or all of them, each in a process of its own."""

import subprocess
import sys

from benchmarks.inputs import DATA

BENCHMARKS = (
    "scoring_speed",
    "question_map",
    "checklist",
    "store",
    "dashboard",
    "agreement",
    "mistakes",
    "slices",
    "suspicion",
    "sandbox",
)

if not DATA.is_dir():
    sys.exit("The benchmarks need Spider, SParC and BIRD with real predictions; see docs/performance.md.")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
