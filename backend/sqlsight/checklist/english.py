"""Names and values as a person would write them in a question."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date

from sqlsight.tables.cells.dates import MONTH_NAMES
from sqlsight.tables.names import singular, split_words

_READABLE = re.compile(r"[^\W\d_][^\W_]*(?: [^\W_]+){0,5}(?: \([\w %/]+\))?")
# Unquoted, these would read as part of the question.
_FUNCTION_WORDS = {"a", "an", "and", "or", "not", "is", "has", "the", "all", "to", "from", "by", "in", "row"}
_AGGREGATE_WORDS = {"average", "avg", "total", "highest", "lowest"}


def spoken_names(names: Sequence[str]) -> list[str]:
    """`DaysToSettle` is days to settle. Names that would sound the same are quoted as they are."""
    spoken = [_spoken(name) for name in names]
    uses = Counter(words.casefold() for words in spoken)
    pairs = zip(names, spoken, strict=True)
    return [words if uses[words.casefold()] == 1 else in_quotes(name) for name, words in pairs]


def _spoken(name: str) -> str:
    words = split_words(name.lower() if name.isupper() and len(split_words(name)) > 1 else name)
    text = " ".join(map(_spoken_word, words))
    lower = text.lower().split()
    if _READABLE.fullmatch(text) and not (
        _FUNCTION_WORDS & {lower[0], lower[-1]} or {"and", "or"} & {*lower}
    ):
        return text
    return in_quotes(name if " " in name or not text else text)


def _spoken_word(word: str) -> str:
    is_initialism = word.lower() == "id" or (word.isupper() and len(word) < 5)
    return word.upper() if is_initialism else word.lower()


def is_singular_noun(words: str) -> bool:
    """As far as its spelling shows."""
    if is_quoted(words):
        return False
    first, *rest = words.partition(" (")[0].split()
    if first == "number":
        return True
    is_participle = not rest and first.endswith("ed") and not first.endswith(("eed", "bed"))
    return not is_participle and all(singular(word) == word for word in (first, *rest[-1:]))


def is_quoted(words: str) -> bool:
    return words[0] in '"\u201c'


def after_aggregate(words: str, name: str) -> str:
    """Avoids "the average average price", and "the average total amount" being read as two steps."""
    return f"value of {in_quotes(name)}" if words.split()[0] in _AGGREGATE_WORDS else words


def in_quotes(text: str) -> str:
    return f"\u201c{text}\u201d" if '"' in text else f'"{text}"'


def series(items: Sequence[str], joint: str = "and") -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {joint} {items[-1]}"


def spoken_day(day: str) -> str:
    """With the month's name, which no reader takes for the day."""
    parsed = date.fromisoformat(day)
    return f"{parsed.day} {MONTH_NAMES[parsed.month - 1]} {parsed.year}"
