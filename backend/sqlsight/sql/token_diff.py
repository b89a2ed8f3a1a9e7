"""MAVIDSQL's Algorithm 1: the tokens that are left when two queries' shared ones are removed."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from itertools import pairwise

from sqlsight.records import Leftover
from sqlsight.sql.lexer import Token, tokenize
from sqlsight.sql.quoting import literal

_PUNCTUATION = frozenset("(),;.")
_SYNONYMS = {"<>": "!=", "==": "="}
_NAMES = ("word", "quoted")
# Words that may stand next to a name without being it or its alias.
_KEYWORDS = frozenset(
    """all and as asc between by case collate cross current desc distinct else end escape except exists filter
    following from full glob group groups having ilike in indexed inner intersect interval into is isnull join
    left like limit match materialized natural not notnull null nulls offset on or order outer over partition
    preceding range recursive regexp right rows select then top unbounded union using values when where window
    with""".split()  # noqa: SIM905
)
_AFTER_ITEM = _KEYWORDS | {"", ",", ")", ";"}
_BEFORE_COMMON_TABLE_BODY = ("(", "not", "materialized")


def significant_tokens(sql: str, schema_names: Container[str], offset: int = 0) -> list[Leftover]:
    """In a uniform spelling, without punctuation, aliases and qualifiers. `offset` is added to each place."""
    tokens = tokenize(sql)
    words = ["", *(token.text.lower() for token in tokens), ""]
    aliases = _alias_positions(tokens, words)
    alias_names = {tokens[at].unquoted.lower() for at in aliases}
    kept: list[Leftover] = []
    for at, (token, before, word, after) in enumerate(zip(tokens, words, words[1:], words[2:], strict=False)):
        if word in _PUNCTUATION or at in aliases or (after == "." and token.kind in _NAMES):
            continue
        start, end = token.start + offset, token.end + offset
        if word == "by" and before in ("group", "order") and at - 1 not in aliases:
            kept[-1] = Leftover(f"{before} by", kept[-1].start, end)
            continue
        if token.kind == "quoted":
            word = token.unquoted.lower()
        is_name = before == "." or word in schema_names or word in alias_names
        if token.kind == "string" or (token.text[0] == '"' and not is_name):
            word = literal(token.unquoted)
        kept.append(Leftover(_SYNONYMS.get(word, word), start, end))
    return kept


def leftovers(tokens: Sequence[Leftover], other: Sequence[Leftover]) -> tuple[Leftover, ...]:
    """Of a token's repeats, those are left whose neighbours the other query does not share."""
    words, other_words = (["", *(it.token for it in side), ""] for side in (tokens, other))
    if words == other_words or not (surplus := Counter(words) - Counter(other_words)):
        return ()
    shared_pairs = set(pairwise(other_words))
    places = defaultdict(list)
    for at, token in enumerate(tokens):
        if token.token in surplus:
            before, word, after = words[at : at + 3]
            places[word].append((((before, word) in shared_pairs) + ((word, after) in shared_pairs), -at))
    left = [-at for word, count in surplus.items() for _, at in sorted(places[word])[:count]]
    return tuple(tokens[at] for at in sorted(left))


def _alias_positions(tokens: Sequence[Token], words: Sequence[str]) -> set[int]:
    """Where aliases are defined, each AS included."""
    positions: set[int] = set()
    openers: list[str] = []
    for at, (token, before, word, after) in enumerate(zip(tokens, words, words[1:], words[2:], strict=False)):
        if word == "(":
            openers.append(before)
        elif word == ")":
            del openers[-1:]
        elif word == "as":
            positions.add(at)
            if after in _BEFORE_COMMON_TABLE_BODY:
                positions.add(max(at - 1, 0))
            elif after and openers[-1:] != ["cast"]:
                positions.add(at + 1)
        elif after in _AFTER_ITEM and at and _is_name(token, word) and at - 1 not in positions:
            previous = tokens[at - 1]
            follows_value = before in (")", "end") or previous.kind in ("number", "string")
            if follows_value or _is_name(previous, before):
                positions.add(at)
    return positions


def _is_name(token: Token, word: str) -> bool:
    return token.kind in _NAMES and word not in _KEYWORDS
