"""From 10,000 questions to 100,000, with five runs: scoring, import, every map, and export."""

from benchmarks.breadth.command_line import exporting
from benchmarks.rows import Row, Rows, run_at_two_sizes
from sqlsight.features.maps import MAPS

# As a map's job does it. A server would also start to verify the five runs.
_BUILD_MAP = """
from sqlsight.manager.maps import build_map
from sqlsight.manager.store import open_store
from sqlsight.progress import silent
with open_store() as store:
    build_map(store, store.catalogue.find({dataset!r}), {name!r}, silent)
"""


def _mapping(name: str) -> Row:
    return lambda bench: bench.python(_BUILD_MAP.format(dataset=bench.stored, name=name))


ROWS: Rows = {
    ("Score one run", "Command"): lambda it: it.command("evaluate", it.questions, it.runs[2]),
    ("Import five runs, with the first map", "Command"): lambda it: it.importing(*it.runs),
    **{(f"{kind.label} map", "Job"): _mapping(name) for name, kind in MAPS.items()},
    ("Export five runs to JSON Lines", "Command"): exporting("jsonl"),
    ("Export five runs to CSV", "Command"): exporting("csv"),
    ("Export one run to Excel", "Command"): exporting("xlsx", "--run=indented"),
    ("Export the dataset and five runs to a zip", "Command"): exporting("zip"),
    ("Add a sixth run", "Command"): lambda it: it.importing(f"sixth={it.runs[2]}", name=it.stored),
}

if __name__ == "__main__":
    run_at_two_sizes(ROWS, 10_000, slice(None), on_request=["Meaning map"])
