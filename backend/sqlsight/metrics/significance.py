"""Exact tests of whether a gap in accuracy could be chance, without the second that SciPy takes to load."""

from collections.abc import Callable, Sequence
from math import exp, lgamma, log

FEWEST_TESTABLE = 6
"""Five changes, even all one way, have p = 0.0625 in McNemar's test."""


def mcnemar(fixed: int, broken: int) -> float:
    """The two-sided p-value for two runs, from the questions that only one of them gets right."""
    trials, most = fixed + broken, max(fixed, broken)
    first = exp(_log_choose(trials, most) - trials * log(2))
    return min(1.0, 2 * _tail(first, most, lambda k: (trials - k) / (k + 1)))


def surplus_of_failures(failures: int, size: int, all_failures: int, population: int) -> float:
    """Fisher's one-sided p-value: the chance that so many of a random slice's questions fail, or more."""
    passes = population - all_failures
    if failures * population <= size * all_failures:
        return 1.0
    first = _log_choose(all_failures, failures) + _log_choose(passes, size - failures)
    return _tail(
        exp(first - _log_choose(population, size)),
        failures,
        lambda k: (all_failures - k) * (size - k) / ((k + 1) * (passes - size + k + 1)),
    )


def discovery_threshold(p_values: Sequence[float], tests: int, rate: float) -> float:
    """Benjamini and Hochberg's: the largest p-value that keeps false discoveries to the given rate."""
    ranked = enumerate(sorted(p_values), start=1)
    return max((p for rank, p in ranked if p <= rate * rank / tests), default=-1.0)


def _tail(first: float, start: int, ratio: Callable[[int], float]) -> float:
    """Sums falling terms, each from the last, until they no longer matter."""
    total, term, k = first, first, start
    while term > total * 1e-17:
        term *= ratio(k)
        total, k = total + term, k + 1
    return total


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
