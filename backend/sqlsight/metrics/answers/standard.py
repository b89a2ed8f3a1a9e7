"""The `standard` reading of typed answers: each side becomes a value, and the values are compared."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable
from decimal import Context
from math import inf
from typing import Any, NamedTuple

from sqlsight.metrics.answers.instants import read_instant
from sqlsight.metrics.answers.numbers import Number, number_lists_match, numbers_match, read_number
from sqlsight.metrics.answers.printed import Items, list_body, list_items, unwrapped
from sqlsight.records import AnswerType

MAX_LENGTH = 1_000_000
_WITHOUT_NOISE = Context(prec=12)
_NULLS = frozenset({"None", "null", "nan", "NaN", "np.nan", "NaT", "<NA>", "pd.NA", "pd.NaT"})
_BOOLEANS = dict.fromkeys(("true", "yes", "y", "np.true_"), True) | dict.fromkeys(
    ("false", "no", "n", "np.false_"), False
)
# Any text could be a category, so what harnesses write in place of an answer is known by its form.
_FAILURE = re.compile(
    r"__[A-Z_]+__|(ERROR|MISSING\w*)\Z|\w*(Error|ERROR|Exception):|Traceback \(|There was an error\b"
)


class UnreadableError(ValueError):
    pass


def answers_match(answer: str, gold: str, type: AnswerType) -> bool:
    """Raises UnreadableError where either is not a value of the type."""
    ours, theirs = read_answer(answer, type), read_answer(gold, type)
    return ours is theirs if ours is None or theirs is None else _TYPES[type].match(ours, theirs)


def read_answer(text: str, type: AnswerType) -> object:
    """None for a missing value, such as NaN."""
    if len(text) > MAX_LENGTH:
        raise UnreadableError(f"has {len(text):,} characters; the limit is {MAX_LENGTH:,}")
    if not text.strip():
        raise UnreadableError("is empty")
    if (text.strip() if type.startswith("list") else unwrapped(text)) in _NULLS:
        return None
    value = _TYPES[type].read(text)
    if value is None:
        raise UnreadableError(f"is not {_TYPES[type].noun}")
    return value


def plain_form(text: str, type: AnswerType) -> str:
    """Of a readable answer: the same for most of the ways to write it."""
    if type == "boolean":
        return str(read_answer(text, type))
    if type == "category":
        return str(_category(text))
    if type == "list[category]":
        return str(sorted(str(_category(it)) for it in list_items(text).texts))
    numbers = [read_number(unwrapped(text))] if type == "number" else _numbers(text) or []
    return str(
        sorted(str(it.value if it.value in (inf, -inf) else round(it.value, 2)) for it in numbers if it)
    )


def likeliest_type(text: str) -> AnswerType:
    if text.lstrip().startswith("["):
        return "list[number]" if _numbers(text) else "list[category]"
    if unwrapped(text).lower() in _BOOLEANS:
        return "boolean"
    return "number" if read_number(unwrapped(text)) else "category"


def format_problem(text: str, type: AnswerType) -> str | None:
    """Why an answer that is known to be wrong is not even of its type."""
    try:
        value = read_answer(text, type)
    except UnreadableError as error:
        return f"the answer {error}"
    if _FAILURE.match(text.strip()):
        return "the answer is an error message"
    several = type == "category" and (bare := unwrapped(text))[:1] + bare[-1:] == "[]"
    if several or (value is None and type != "category"):
        return f"the answer is not {_TYPES[type].noun}"
    return None


def _category(text: str) -> Hashable:
    """Equal for the same text, number or instant."""
    text = unwrapped(text)
    if not text or text in _NULLS:  # DataBench's lists write a missing value as ''.
        return None
    # A sign such as $ or % is part of a category's name.
    number = read_number(text) if text[-1:].isdigit() and re.match(r"[-+\u2212.\d]", text) else None
    if number:
        return number.value if number.integer else _WITHOUT_NOISE.divide(*number.value.as_integer_ratio())
    return read_instant(text) or " ".join(unicodedata.normalize("NFKC", text).split())


def _categories_match(ours: Items, theirs: Items) -> bool:
    def tally(texts: list[str]) -> Counter[Hashable]:
        return Counter(map(_category, texts))

    def pieces(items: Items) -> list[str]:
        return [piece for text in items.texts for piece in unwrapped(text).split(",")]

    if tally(ours.texts) == tally(theirs.texts):
        return True
    return ours.unquoted != theirs.unquoted and tally(pieces(ours)) == tally(pieces(theirs))


def _numbers(text: str) -> list[Number | None] | None:
    body = list_body(text).strip()
    spaced = re.split(r",\s+|\n\s*", body)
    if len(spaced) > 1 and all(read_number(unwrapped(it)) for it in spaced):
        texts = spaced  # A comma with no space after it then groups thousands.
    elif re.search("[,'\"]", body):
        texts = list_items(text).texts
    else:
        texts = body.split()
    values = [unwrapped(it) for it in texts]
    numbers = [read_number(it) for it in values]
    return numbers if all(it or value in _NULLS for it, value in zip(numbers, values, strict=True)) else None


def _number_lists_match(ours: list[Number | None], theirs: list[Number | None]) -> bool:
    return len(ours) == len(theirs) and number_lists_match([*filter(None, ours)], [*filter(None, theirs)])


class _Type(NamedTuple):
    noun: str
    read: Callable[[str], object]
    match: Callable[[Any, Any], bool] = lambda ours, theirs: ours == theirs


_TYPES: dict[AnswerType, _Type] = {
    "boolean": _Type("true or false", lambda text: _BOOLEANS.get(unwrapped(text).lower().rstrip("!,"))),
    "category": _Type("one category", _category),
    "number": _Type("a number", lambda text: read_number(unwrapped(text)), numbers_match),
    "list[category]": _Type("a list of categories", list_items, _categories_match),
    "list[number]": _Type("a list of numbers", _numbers, _number_lists_match),
}
