from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.model_fixtures", "tests.scoring_fixtures", "tests.store_fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def benchmark_data():
    """Spider, SParC and BIRD with real predictions. Their licences keep them out of the repository."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the benchmark data in ../shared/data")
    return folder
