"""Sets of questions as integers with one bit per question.

Thousands of combinations can then be counted in the time that a page takes to load.
"""

import re
from collections.abc import Iterable, Sequence


def question_set(members: Iterable[object]) -> int:
    """From one truth value per question."""
    return int("0" + "".join("1" if member else "0" for member in members), 2)


def indexes_in(members: int, questions: int) -> list[int]:
    """The reverse of `question_set`."""
    return [bit.start() for bit in re.finditer("1", f"{members:0{questions}b}")]


def question_sets(codes: Sequence[int], count: int) -> list[int]:
    """For each code below `count`, the questions that have it. A negative code is in no set."""
    sets = [bytearray(len(codes) // 8 + 1) for _ in range(count)]
    for bit, code in enumerate(reversed(codes)):
        if code >= 0:
            sets[code][bit >> 3] |= 1 << (bit & 7)
    return [int.from_bytes(members, "little") for members in sets]
