import pytest

from tests.faults.served import Gates, Served


@pytest.fixture
def gates(tmp_path):
    return Gates(tmp_path / "gates")


@pytest.fixture
def serve(start_server, gates):
    return lambda **options: Served(*start_server(**gates.environment, **options))
