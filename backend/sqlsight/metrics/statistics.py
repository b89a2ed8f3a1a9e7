"""How far a measured accuracy can be trusted."""

from math import sqrt

_Z_95 = 1.959963984540054


def wilson_interval(right: int, scored: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which stays sensible for few questions and near 0 and 1."""
    if scored == 0:
        return 0.0, 1.0
    centre = right + _Z_95**2 / 2
    margin = _Z_95 * sqrt(right * (scored - right) / scored + _Z_95**2 / 4)
    total = scored + _Z_95**2
    return max(0.0, (centre - margin) / total), min(1.0, (centre + margin) / total)
