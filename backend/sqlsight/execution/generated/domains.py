"""The values that one column could plausibly hold."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import cached_property
from itertools import count
from math import floor
from typing import Any

Value = Any
"""A cell: None, an integer, a float, text or bytes."""

_MOST_VALUES = 40
_LONGEST = 150
_LONGEST_JSON = 2_000
_CUT_TO = 60
_LARGEST = 2**62
_NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,18})?")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_START_OF_DATE = re.compile(r"[0-9]{4}(-[0-9]{2}){0,2}")
_UNWRITABLE = re.compile("[\0\r\ud800-\udfff]")


def writable(value: Value) -> Value:
    """As a short script can spell it."""
    if isinstance(value, str):
        longest = _LONGEST_JSON if value.startswith(("{", "[")) else _LONGEST
        return _UNWRITABLE.sub("", value if len(value) <= longest else value[:_CUT_TO])
    if isinstance(value, bytes):
        return value[:_CUT_TO]
    return max(-1e308, min(value, 1e308)) if isinstance(value, float) else value


def as_number(value: Value) -> int | float | None:
    if isinstance(value, str) and _NUMBER.fullmatch(value):
        value = float(value) if "." in value else int(value)
    return value if isinstance(value, int | float) and abs(value) < _LARGEST else None


class Domain:
    def __init__(self, name: str, declared: str, sample: Sequence[Value]) -> None:
        self.name = name
        present = [it for it in sample if it is not None]
        distinct = list(dict.fromkeys(present))
        self.sampled = len(present)
        self.nullable = len(present) < len(sample)
        self.repeats = len(distinct) < len(present)
        self.seen = distinct
        self.values = list(dict.fromkeys(map(writable, spread(distinct, _MOST_VALUES))))
        self._type = Counter(map(type, present)).most_common(1)[0][0] if present else _affinity(declared)
        numbers = [it for it in map(as_number, self.values) if it is not None]
        self._numeric = self._type in (int, float) or 2 * len(numbers) > len(self.values)
        self._least = min([0, *numbers])
        self._fractional = any(it % 1 for it in numbers)
        self._yes_or_no = self.repeats and set(numbers) == {0, 1} and len(distinct) == 2
        dates = [it for it in self.values if isinstance(it, str) and _DATE.match(it)]
        self._date = dates[0] if 2 * len(dates) > len(self.values) else None
        if not present and re.search("date|time", declared, re.IGNORECASE):
            self._type, self._numeric, self._date = str, False, "2020-01-01"

    @property
    def is_measure(self) -> bool:
        """Whether it holds amounts or dates, which two rows may share by chance."""
        return self._numeric or self._date is not None

    def adopt(self, value: Value) -> Value:
        """The nearest thing to a query's literal that has this column's type and form, or None."""
        if value is None or self._type is bytes:
            return None
        if self._type is str and value in self.values:
            return value
        if self._numeric:
            is_own_form = self._type is str and isinstance(value, str) and _NUMBER.fullmatch(value)
            return value if is_own_form else self._number(as_number(value))
        text = writable(value if isinstance(value, str) else str(value))
        return self._as_date(text.rstrip("-"), self._date) if self._date else text

    def real_spelling(self, text: str) -> str | None:
        """Of a value that the column has, in these or other capitals."""
        return text if text in self.seen else self._by_lower_case.get(text.lower())

    @cached_property
    def _by_lower_case(self) -> dict[str, str]:
        return {it.lower(): writable(it) for it in self.seen if isinstance(it, str)}

    def beside(self, literal: Value, step: int, *, invent: bool) -> Value:
        """A value a little above it, or below it for a negative step, or None.

        Text is taken from the column, unless it has none on that side and some may be invented.
        """
        if self._date and re.fullmatch("[0-9]{4}", str(literal)):
            return self.adopt(int(literal) + step)
        value = self.adopt(literal)
        if self._numeric:
            number = as_number(value)
            if number is None:
                return None
            nearby = round(number + step * (0.25 if self._fractional or number % 1 else 1), 9)
            return self._number(nearby) if nearby >= self._least or number < 0 else None
        if not isinstance(value, str):
            return None
        if self._date and (day := _day(value)):
            with suppress(OverflowError):
                return (day + timedelta(step)).isoformat() + value[10:]
        texts = [it for it in self.seen if isinstance(it, str)]
        if step > 0:
            nearest = min((it for it in texts if it > value), default=f"{value} II" if invent else None)
        else:
            nearest = max((it for it in texts if it < value), default=value[:-1] if invent else None)
        return writable(nearest)

    def fresh(self) -> Iterator[Value]:
        """Values without end, which the column does not seem to have."""
        numbers = [it for it in map(as_number, self.values) if it is not None]
        for step in count(1):
            if self._type is bytes:
                yield step.to_bytes(2)
            elif self._numeric:
                yield self._type(floor(max(numbers, default=0)) + step)
            elif self._date:
                yield (date(2020, 1, 1) + timedelta(step)).isoformat() + self._date[10:]
            else:
                stem = self.values[step % len(self.values)] if self.values else self.name
                yield f"{stem} {step + 1}"

    def _as_date(self, text: str, example: str) -> str | None:
        """A year, or a month, is completed."""
        if re.fullmatch("[0-9]{2}", text):
            text = f"{example[:4]}-{text}"
        if _START_OF_DATE.fullmatch(text):
            text += f"0000-01-01{example[10:]}"[len(text) :]
        return text if _day(text) else None

    def _number(self, number: int | float | None) -> Value:
        if number is None or (self._yes_or_no and number not in (0, 1)):
            return None
        if self._type is not float and not (self._fractional and number % 1):
            number = floor(number)
        return number if self._type is int else self._type(number)


def spread(items: Sequence[Value], most: int) -> list[Value]:
    """The first half as they come, and the rest from all over."""
    half = most // 2
    return [*items[:half], *items[half :: max(1, (len(items) - half) // half)]][:most]


def _day(text: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(text[:10]) if _DATE.match(text) else None
    return None


def _affinity(declared: str) -> type:
    for pattern, kind in (("int", int), ("char|clob|text", str), ("blob", bytes), ("real|floa|doub", float)):
        if re.search(pattern, declared, re.IGNORECASE):
            return kind
    return int if declared else str
