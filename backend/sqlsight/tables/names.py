"""The words in a table's or a column's name."""

import re

# What some tools append to say a column's type, as in `Age<gx:number>`.
_TYPE_TAG = re.compile(r"(?<=.)<\w+:[^>]*>$")
_BREAK = re.compile(
    r"[\s_]+|(?<=[^\W\d])[.\-](?=\w)|(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})|(?<=[a-z]{3})(?=\d)"
)
_SAME_IN_PLURAL = ("ss", "us", "is", "series", "species", "news")
_KEEPS_ITS_E = ("movies", "cookies", "houses", "caches")


def split_words(name: str) -> list[str]:
    return [word for word in _BREAK.split(_TYPE_TAG.sub("", name)) if word]


def lower_words(name: str) -> list[str]:
    return [word.lower() for word in split_words(name)]


def singular(words: str) -> str:
    if words.endswith(_SAME_IN_PLURAL) or len(words) <= 3:
        return words
    if words == "people":
        return "person"
    if words.endswith(_KEEPS_ITS_E):
        return words[:-1]
    return re.sub(r"(?<=ss|ch|sh|us)es$|(?<=x)es$|s$", "", re.sub(r"ies$", "y", words))


def safe_name(text: str) -> str:
    """For a table or a database that is named after a file."""
    name = re.sub(r"[\W_]+", "_", text).strip("_")[:60] or "data"
    return f"my_{name}" if name.lower().startswith("sqlite_") else name


def unused_name(name: str, taken: set[str]) -> str:
    """Takes the name, or the first free numbered one. SQLite and some file systems ignore case."""
    free, number = name, 1
    while free.casefold() in taken:
        number += 1
        free = f"{name}_{number}"
    taken.add(free.casefold())
    return free
