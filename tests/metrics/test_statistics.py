import pytest
from scipy.stats import binomtest

from sqlsight.metrics.statistics import wilson_interval


@pytest.mark.parametrize(("right", "scored"), [(0, 1), (1, 1), (15, 31), (863, 1034), (100_000, 100_000)])
def test_wilson_interval_is_scipys(right, scored):
    expected = binomtest(right, scored).proportion_ci(method="wilson")
    assert wilson_interval(right, scored) == pytest.approx(tuple(expected))
