"""The words of a question that name the tables, columns and values in some queries."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sqlsight.sql.catalog import Catalog
from sqlsight.sql.extraction import extract_sql
from sqlsight.sql.limits import past_limits
from sqlsight.sql.token_diff import significant_tokens

EntityKind = Literal["value", "table", "column"]
Span = tuple[int, int]

_LONGEST_QUESTION = 5000
_LONGEST_PHRASE = 24
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"\d+(?:,\d{{3}})*(?:\.\d+)?|[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SAME_WORDS = {"people": "person", "children": "child", "men": "man", "women": "woman"} | {
    word: str(number) for number, word in enumerate(_NUMBERS, 2)
}
_FILLERS = frozenset(
    """a all an and are as at by for from has have how i in is it many no not of on or s t the to was
    with""".split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class Mention:
    kind: EntityKind
    name: str
    in_queries: list[list[Span]]
    """One list per query. Places are in code points."""
    in_question: list[Span] = field(default_factory=list)


class _Word(NamedTuple):
    text: str
    start: int
    end: int


def find_mentions(question: str, queries: Sequence[str], catalog: Catalog) -> list[Mention]:
    """A word goes to the longest whole name or value that it is part of, or else to a name that holds it."""
    entities = _entities(queries, catalog)
    whole: dict[str, Mention] = {}
    parts: dict[str, Mention] = {}
    for kind in ("column", "table", "value"):
        for entity in reversed([it for it in entities if it.kind == kind]):
            own = [word.text for word in _words(entity.name)]
            whole.update(dict.fromkeys(_spellings(own), entity))
            if kind != "value":
                parts.update((_stem(word), entity) for word in own if len(word) > 1 and not word.isdigit())

    words, at = _words(question[:_LONGEST_QUESTION]), 0
    while at < len(words):
        length, found = 1, None if words[at].text in _FILLERS else parts.get(_stem(words[at].text))
        for end in range(at + 1, min(at + _LONGEST_PHRASE, len(words)) + 1):
            for spelling in _spellings([word.text for word in words[at:end]]) & whole.keys():
                length, found = end - at, whole[spelling]
        if found:
            found.in_question.append((words[at].start, words[at + length - 1].end))
        at += length
    return sorted((it for it in entities if it.in_question), key=lambda it: it.in_question[0])


def _entities(queries: Sequence[str], catalog: Catalog) -> list[Mention]:
    found: dict[tuple[EntityKind, str], Mention] = {}
    for number, query in enumerate(queries):
        for kind, name, span in _uses(query, catalog):
            entity = found.setdefault((kind, name.lower()), Mention(kind, name, [[] for _ in queries]))
            entity.in_queries[number].append(span)
    return list(found.values())


def _uses(query: str, catalog: Catalog) -> Iterator[tuple[EntityKind, str, Span]]:
    if past_limits(query):
        return
    columns = {catalog.spelling[it].lower(): catalog.spelling[it] for it in catalog.position}
    source, before = extract_sql(query), ""
    for token, start, end in significant_tokens(source.sql, catalog.names, source.start):
        if token in catalog.tables and (before in ("from", "join") or token not in columns):
            yield "table", catalog.spelling[token], (start, end)
        elif token in columns and not query[end:].lstrip().startswith("("):
            yield "column", columns[token], (start, end)
        elif token.startswith("'") or token[:1].isdigit():
            yield "value", token, (start, end)
        before = token


def _words(text: str) -> list[_Word]:
    """Split at underscores, digits and the humps of camel case too."""
    words = []
    for match in _WORD.finditer(text):
        start = match.start()
        for piece in _HUMP.split(match[0]):
            words.append(_Word(piece.casefold().replace(",", ""), start, start + len(piece)))
            start += len(piece)
    return words


def _spellings(words: Sequence[str]) -> set[str]:
    """Without spaces, so that `countrylanguage` is "country languages"."""
    if _FILLERS.issuperset(words):
        return set()
    return {"".join(map(_stem, words)), _stem("".join(words))}


def _stem(word: str) -> str:
    """It only has to be the same for a singular and its plural."""
    word = re.sub(r"(?<=..)[es]+$", "", _SAME_WORDS.get(word, word))
    return re.sub(r"y$", "i", word)
