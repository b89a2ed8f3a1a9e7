"""Pairs predictions with questions by id, or by a stated position."""

import re
from collections import defaultdict
from collections.abc import Sequence

from sqlsight.formats.predictions.entries import Entry, MisalignedError
from sqlsight.formats.wording import counted, quoted

_WHOLE_NUMBER = re.compile(r"\s*([0-9]{1,18})(\.0*)?\s*")


def whole_number(key: object) -> int | None:
    """Spreadsheets turn 007 into 7, and pandas turns 7 into 7.0."""
    match = _WHOLE_NUMBER.fullmatch(str(key))
    return int(match[1]) if match else None


def pair_by_id(entries: Sequence[Entry], ids: Sequence[object]) -> list[int]:
    """`ids` are the questions'. An exact spelling wins over an equal number."""
    spelt: dict[str, list[int]] = defaultdict(list)
    spellings: dict[int, set[str]] = defaultdict(set)
    for index, key in enumerate(ids):
        if key is not None:
            spelt[str(key)].append(index)
            if (number := whole_number(key)) is not None:
                spellings[number].add(str(key))
    taken: dict[str, list[Entry]] = defaultdict(list)
    indexes = []
    for entry in entries:
        if entry.id is None:
            raise MisalignedError(entry, "no id, though other predictions have one.")
        spelling = str(entry.id)
        if spelling not in spelt:
            number = whole_number(spelling)
            equal = sorted(spellings[number]) if number is not None else []
            if len(equal) != 1:
                raise MisalignedError(
                    entry,
                    f"unknown id {quoted(spelling)}. The dataset's first is {quoted(next(iter(spelt)))}.",
                )
            [spelling] = equal
        earlier = taken[spelling]
        if len(earlier) == len(spelt[spelling]):
            raise MisalignedError(entry, f"duplicate id {quoted(entry.id)}, also at {earlier[0].place}.")
        indexes.append(spelt[spelling][len(earlier)])
        earlier.append(entry)
    return indexes


def pair_by_position(entries: Sequence[Entry], count: int) -> list[int]:
    taken: dict[int, Entry] = {}
    for entry in entries:
        index = whole_number(entry.position)
        if index is None or index >= count:
            raise MisalignedError(
                entry,
                f"unknown position {quoted(entry.position)}. Keys and indexes count from 0, "
                f"and the dataset has {counted(count, 'question')}.",
            )
        if taken.setdefault(index, entry) is not entry:
            raise MisalignedError(entry, f"duplicate position {index}, also at {taken[index].place}.")
    return list(taken)


def pair_by_serial_number(entries: Sequence[Entry], count: int) -> list[int]:
    """Numeric ids for a dataset that has none. Only 0 or the last number shows where they start."""
    numbers = {whole_number(entry.id) for entry in entries}
    if 0 not in numbers and count not in numbers:
        raise MisalignedError(
            entries[0],
            "the dataset has no ids, and these could count from 0 or from 1. "
            "Count from 0 in a column called 'index', or add the questions.",
        )
    first = 0 if 0 in numbers else 1
    return pair_by_id(entries, range(first, first + count))
