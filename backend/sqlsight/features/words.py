"""A question's text, and its words."""

import re
import unicodedata
from collections.abc import Iterable

MAX_CHARACTERS = 1000

# Thai, Japanese and Chinese put no spaces between words, so each character stands for one.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+")

# Grammar, and ways of asking. The usual lists also drop "name", "most" and "not", which matter to a query.
_FILLERS = frozenset(
    """a about all also an and any are as at be been by can could did display do does find for from get
    give had has have how i in into is it its list me of on or our please return s show some t tell than
    that the their them there these they this those to us was we were what when where which who whose will
    with would you""".split()  # noqa: SIM905
)


def tidy(question: str) -> str:
    """Parsers take extra spaces for tokens, and fail on the half characters that JSON can hold."""
    return " ".join(question.split())[:MAX_CHARACTERS].encode(errors="replace").decode()


def distinct_texts(texts: Iterable[str]) -> tuple[list[str], list[int]]:
    """Each text once, and where in that list each of the given ones is."""
    row_of: dict[str, int] = {}
    rows = [row_of.setdefault(text, len(row_of)) for text in texts]
    return list(row_of), rows


def split_words(question: str) -> list[str]:
    """A question without words has the one word "", so that no equation divides by zero."""
    return _WORD.findall(unicodedata.normalize("NFKC", question).casefold()) or [""]


def content_words(question: str) -> list[str]:
    return [word for word in split_words(question) if word and word not in _FILLERS]
