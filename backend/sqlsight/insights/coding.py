"""Labels as small integers, one per question: the form in which columns are stored and served."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

NONE = -1

Columns = dict[str, Any]


def categories(values: Iterable[object], labels: Sequence[object]) -> Columns:
    codes = {label: code for code, label in enumerate(labels)}
    return {"labels": labels, "codes": [codes.get(value, NONE) for value in values]}


def bits_among(names: Sequence[str]) -> Callable[[Iterable[str]], int]:
    bits = {name: 1 << position for position, name in enumerate(names)}
    return lambda present: sum(bits[name] for name in set(present))
