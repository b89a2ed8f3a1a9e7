"""Takes tests from every category in turn, and within a category from every table in turn."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple, TypeVar

from sqlsight.checklist.categories import CATEGORIES
from sqlsight.checklist.draw import Draw, Subject, Test, UnfitError, require
from sqlsight.progress import Progress
from sqlsight.sql.limits import past_limits

T = TypeVar("T")

_PATIENCE = 60
"""A table is given up for a category after this many draws in a row that bring nothing new."""


class Chosen(NamedTuple):
    category: str
    subject: Subject
    test: Test


def choose_tests(
    subjects: Sequence[Subject], categories: Sequence[str], size: int, seed: int, progress: Progress
) -> tuple[list[Chosen], dict[str, str]]:
    """The tests by category, and the reason for each category that has none."""
    reasons = {category: Counter[str]() for category in categories}
    seen: set[tuple[str, str]] = set()

    def from_table(category: str, subject: Subject) -> Iterator[Chosen]:
        # A string seeds the same way in every process, which hash() would not.
        draw = Draw(subject, Random(f"{seed}/{category}/{subjects.index(subject)}"))
        misses = 0
        while misses < _PATIENCE:
            progress("Generating tests", len(chosen), size)
            try:
                test = CATEGORIES[category](draw)
                keys = {(subject.source.name, text) for text in test}
                require(seen.isdisjoint(keys), "its tests are already in other categories")
                require(not past_limits(test.sql), "its names are too long")
            except UnfitError as reason:
                reasons[category][str(reason)] += 1
                misses += 1
            else:
                seen.update(keys)
                misses = 0
                yield Chosen(category, subject, test)
            draw.attempt += 1

    def from_category(category: str) -> Iterator[Chosen]:
        shuffled = Random(f"{seed}/{category}").sample(subjects, len(subjects))
        return _in_turn([from_table(category, subject) for subject in shuffled])

    chosen: list[Chosen] = []
    for each in islice(_in_turn([from_category(category) for category in categories]), size):
        chosen.append(each)
    chosen.sort(key=lambda each: categories.index(each.category))
    gaps = {
        category: "; or ".join(text for text, _ in causes.most_common(2))
        or f"a size of {size} leaves no room"
        for category, causes in reasons.items()
        if all(each.category != category for each in chosen)
    }
    return chosen, gaps


def _in_turn(streams: list[Iterator[T]]) -> Iterator[T]:
    waiting = deque(streams)
    while waiting:
        stream = waiting.popleft()
        if (item := next(stream, None)) is not None:
            yield item
            waiting.append(stream)
