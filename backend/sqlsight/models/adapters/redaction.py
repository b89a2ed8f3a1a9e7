"""Keeps keys out of what is stored or shown. Servers and libraries repeat them in their messages."""

import re
from collections.abc import Collection

_HIDDEN = "[key]"
_TELLING_LENGTH = 8
_LENGTH_OF_NO_WORD = 32
_MESSAGE_LENGTH = 400


def hide_in_reply(text: str, keys: Collection[str]) -> str:
    """A placeholder such as `none` or `password` may well be a word of the answer, and stays."""
    for key in keys:
        is_mixed = any(map(str.isalpha, key)) and not key.replace("_", "").isalpha()
        if len(key) >= (_TELLING_LENGTH if is_mixed else _LENGTH_OF_NO_WORD):
            text = text.replace(key, _HIDDEN)
    return text


def hide_in_message(text: str, keys: Collection[str]) -> str:
    """One short line, without even a part of a key: messages quote them masked, escaped or cut."""
    size = _TELLING_LENGTH
    parts = {key[at : at + size] for key in keys if key for at in range(max(len(key) - size, 0) + 1)}
    for key in filter(None, keys):
        text = text.replace(key, _HIDDEN)
    words = [
        _HIDDEN if any(part in word for part in parts) or re.search(r"\w\*{3,}+\w", word) else word
        for word in text.split(maxsplit=_MESSAGE_LENGTH)[:_MESSAGE_LENGTH]
    ]
    return " ".join(words)[:_MESSAGE_LENGTH].rstrip(".")
