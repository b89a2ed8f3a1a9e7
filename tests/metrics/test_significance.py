import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.stats import binomtest, false_discovery_control, hypergeom

from sqlsight.metrics.significance import discovery_threshold, mcnemar, surplus_of_failures


@given(st.integers(1, 300), st.integers(0, 300))
@example(50_200, 49_800)
def test_mcnemar_is_scipys_exact_binomial_test(fixed, broken):
    assert mcnemar(fixed, broken) == pytest.approx(binomtest(fixed, fixed + broken).pvalue, rel=1e-6)


def test_identical_runs_do_not_differ():
    assert mcnemar(0, 0) == 1


@given(*[st.integers(0, 200)] * 4)
def test_a_surplus_of_failures_is_scipys_hypergeometric_tail(failures, passes, other_failures, other_passes):
    size, all_failures = failures + passes, failures + other_failures
    population = size + other_failures + other_passes
    p_value = surplus_of_failures(failures, size, all_failures, population)
    if failures * population > size * all_failures:
        assert p_value == pytest.approx(hypergeom.sf(failures - 1, population, all_failures, size), rel=1e-6)
    else:
        assert p_value == 1


@given(st.lists(st.integers(0, 999).map(lambda n: n / 9973), min_size=1))
def test_discoveries_are_scipys(p_values):
    threshold = discovery_threshold(p_values, len(p_values), 0.05)
    assert [p <= threshold for p in p_values] == list(false_discovery_control(p_values) <= 0.05)
