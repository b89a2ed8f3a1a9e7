"""Numbers as they are shown, since the decimals that an answer shows say how exact it means to be."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import inf, trunc
from typing import NamedTuple

FEWEST_DECIMALS = 2
MOST_ITEMS_REARRANGED = 200
_LONGEST = 400
_TOLERANCE = Fraction(1, 10**9)
_EXACT_IN_A_FLOAT = 2**53
_CURRENCY = "[$\u20ac\u00a3\u00a5\u20b9]"
_NUMBER = re.compile(
    rf"(?:{_CURRENCY} ?)?(?P<sign>[-+\u2212]?){_CURRENCY}?"
    r"(?P<digits>(?:(?:[1-9]\d{0,2}(?:[,\u00a0\u202f]\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,3})?|inf(?:inity)?)"
    rf"(?: ?(?:%|{_CURRENCY}))?",
    re.ASCII | re.IGNORECASE,
)


class Number(NamedTuple):
    value: Fraction | float
    """A float only for the infinities."""
    decimals: tuple[int, ...] = ()
    """Those it shows, with and without its trailing zeros, where there are enough to mean rounding."""
    integer: bool = False


def read_number(text: str) -> Number | None:
    found = _NUMBER.fullmatch(text) if len(text) <= _LONGEST else None
    if found is None:
        return None
    sign = -1 if found["sign"] in ("-", "\u2212") else 1
    digits = re.sub("[,\u00a0\u202f]", "", found["digits"])
    shown = Decimal(digits)
    if shown.is_infinite():
        return Number(sign * inf)
    value = sign * Fraction(shown)
    _, figures, exponent = shown.as_tuple()
    places = -int(exponent)
    zeros = len(figures) - len(bytes(figures).rstrip(b"\0"))
    decimals = tuple(
        it for it in (places, places - zeros) if it >= FEWEST_DECIMALS and (value or it == places)
    )
    # pandas prints whole numbers as floats, and two long ids are not one because they are close.
    return Number(
        value, decimals, digits.isdigit() or (value.denominator == 1 and abs(value) < _EXACT_IN_A_FLOAT)
    )


def numbers_match(one: Number, other: Number) -> bool:
    if one.value == other.value:
        return True
    if (one.integer and other.integer) or isinstance(one.value, float) or isinstance(other.value, float):
        return False
    if abs(one.value - other.value) <= _TOLERANCE * max(abs(one.value), abs(other.value)):
        return True
    return _shortens(one, other) or _shortens(other, one)


def number_lists_match(ones: Sequence[Number], others: Sequence[Number]) -> bool:
    """As multisets. Matching is not transitive, so pairing in sorted order is only a first try."""
    if len(ones) != len(others):
        return False
    if all(map(numbers_match, sorted(ones), sorted(others))):
        return True
    if len(ones) > MOST_ITEMS_REARRANGED:
        return False
    partners: dict[int, list[int]] = {}

    def place(fitting: list[int], tried: set[int]) -> bool:
        for at in fitting:
            if at not in tried:
                tried.add(at)
                if at not in partners or place(partners[at], tried):
                    partners[at] = fitting
                    return True
        return False

    return all(place([at for at, it in enumerate(others) if numbers_match(one, it)], set()) for one in ones)


def _shortens(short: Number, full: Number) -> bool:
    """Whether `short` is `full` rounded or cut."""
    for places in short.decimals:
        shown, exact = short.value * 10**places, full.value * 10**places
        if 2 * abs(exact - shown) <= 1 or trunc(exact) == shown:
            return True
    return False
