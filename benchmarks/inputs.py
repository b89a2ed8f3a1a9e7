"""The public data that the benchmarks run on. Its licences keep it out of the repository."""

import os
from pathlib import Path

DATA = Path(os.environ.get("SQLSIGHT_BENCHMARK_DATA") or Path(__file__).parents[2] / "shared" / "data")
SPIDER = DATA / "spider"
