"""DataBench's official comparison, with its quirks."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from math import trunc

from sqlsight.records import AnswerType

_TRIMMED = "[]'\" "
_NULLS = frozenset({"", "nan", "np.nan", "None"})
_BOOLEANS = ({"true", "yes", "y"}, {"false", "no", "n"})
_LONGEST_DATE = 200


def answers_match(answer: str, gold: str, type: AnswerType) -> bool:
    nulls = [text.strip(_TRIMMED) in _NULLS for text in (answer, gold)]
    if any(nulls):
        return all(nulls)
    with suppress(ValueError, OverflowError):
        return _MATCHERS[type](answer, gold)
    return False


def _booleans(answer: str, gold: str) -> bool:
    given = {answer.strip(_TRIMMED).lower(), gold.strip(_TRIMMED).lower()}
    return any(given <= spellings for spellings in _BOOLEANS)


def _categories(answer: str, gold: str) -> bool:
    return _same_texts_or_days({answer.strip(_TRIMMED)}, {gold.strip(_TRIMMED)})


def _numbers(answer: str, gold: str) -> bool:
    return _hundredths(answer) == _hundredths(gold)


def _category_lists(answer: str, gold: str) -> bool:
    ours, theirs = (
        ["" if (it := item.strip(_TRIMMED)) in _NULLS else it for item in _items(text)]
        for text in (answer, gold)
    )
    return len(ours) == len(theirs) and _same_texts_or_days(set(ours), set(theirs))


def _number_lists(answer: str, gold: str) -> bool:
    ours, theirs = ([_hundredths(it) for it in _items(text) if it.strip()] for text in (answer, gold))
    return len(ours) == len(theirs) and set(ours) == set(theirs)


def _items(text: str) -> list[str]:
    return text.strip("[]").split(",")


def _hundredths(text: str) -> int:
    return trunc(float("".join(it for it in text if it.isdigit() or it in ".-")) * 100)


def _same_texts_or_days(ours: set[str], theirs: set[str]) -> bool:
    if ours == theirs:
        return True
    return all(map(_day, [*theirs, *ours])) and set(map(_day, ours)) == set(map(_day, theirs))


@lru_cache(4096)
def _day(text: str) -> str | None:
    import pandas as pd

    if len(text) <= _LONGEST_DATE:
        with suppress(ValueError, TypeError, OverflowError), warnings.catch_warnings(action="ignore"):
            instant = pd.to_datetime(text)
            # pandas 3 takes any year, where the benchmark's pandas 2 refused those beyond nanoseconds.
            return "NaT" if pd.isna(instant) else str(instant.as_unit("ns").date())
    return None


_MATCHERS: dict[AnswerType, Callable[[str, str], bool]] = {
    "boolean": _booleans,
    "category": _categories,
    "number": _numbers,
    "list[category]": _category_lists,
    "list[number]": _number_lists,
}
