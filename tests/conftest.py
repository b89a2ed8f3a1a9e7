import gc
import os
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.model_fixtures", "tests.scoring_fixtures", "tests.store_fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

# The tests start hundreds of Pythons, each of which would otherwise compile sqlsight anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# Beside other tests, the threads of NumPy and PyTorch spend most of their time waiting for each other.
os.environ["OMP_NUM_THREADS"] = "1"
# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

TESTS = Path(__file__).parent
SLOWEST_FIRST = ["e2e", "faults", "manager", "api", "evaluation", "jobs", "cli", "features", "models"]


def pytest_collection_modifyitems(items):
    """A folder stays on one worker, which sets up its fixtures once. Quick ones go last, to fill the gaps."""

    def folder(item):
        return item.path.relative_to(TESTS).parts[0]

    places = {name: place for place, name in enumerate(SLOWEST_FIRST)}
    items.sort(key=lambda item: places.get(folder(item), len(places)))
    for item in items:
        item.add_marker(pytest.mark.xdist_group(folder(item)))


def pytest_collection_finish():
    """Or every full collection of garbage would go through all of PyTorch, pandas and spaCy."""
    gc.freeze()


@pytest.fixture(scope="session")
def benchmark_data():
    """Spider, SParC and BIRD with real predictions. Their licences keep them out of the repository."""
    folder = TESTS.parents[1] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the benchmark data in ../shared/data")
    return folder
