"""The values on either side of a comparison."""

import re

from sqlsight.execution.generated.domains import Domain, Value
from sqlsight.sql.cues import Comparison

# For each operator, the steps from its literal that pass it, and those that just fail.
_STEPS = {
    "eq": ((0,), (-1, 1)),
    "neq": ((-1, 1), (0,)),
    "gt": ((1, 2), (0, 0, -1)),
    "gte": ((0, 1), (-1,)),
    "lt": ((-1, -2), (0, 0, 1)),
    "lte": ((0, -1), (1,)),
}


def boundary(domain: Domain, comparison: Comparison) -> list[list[Value]]:
    """Those that pass it, and those that just fail. None stands for one that the column could not hold."""
    _, operator, literal, _ = comparison
    if operator == "like":
        return [list(map(domain.adopt, it)) for it in _around_pattern(str(literal))]
    is_range = operator not in ("eq", "neq")
    return [
        [domain.beside(literal, step, invent=is_range) if step else domain.adopt(literal) for step in steps]
        for steps in _STEPS[operator]
    ]


def _around_pattern(pattern: str) -> tuple[list[str], list[str]]:
    """Texts that match a LIKE or GLOB pattern, and some that would if it were a little wider."""
    bare = re.sub("[%*]+", " ", re.sub("[_?]", "a", pattern.strip("%*")))
    before, after = (pattern[:1] in "%*", pattern[-1:] in "%*")
    texts = {bare: True, f"New {bare}": before, f"{bare} II": after, f"New {bare} II": before and after}
    return [it for it in texts if texts[it]], [it for it in texts if not texts[it]]
