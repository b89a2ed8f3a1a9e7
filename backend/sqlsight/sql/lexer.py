"""SQLite's tokens, for any text at all: model output often does not parse, or even close its quotes."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

_TOKEN = re.compile(
    r"""
      (?P<comment>--[^\n]*|/\*.*?(?:\*/|\Z))
    | (?P<string>'[^']*+(?>(?:''[^']*+)*)'?)
    | (?P<quoted>"[^"]*+(?>(?:""[^"]*+)*)"?|`[^`]*+(?>(?:``[^`]*+)*)`?|\[[^\]]*+\]?)
    | (?P<blob>[xX]'[0-9a-fA-F]*+')
    | (?P<number>(?:0[xX][0-9a-fA-F]++|(?:\d++\.?\d*+|(?<!\w)\.\d++)(?:[eE][-+]?\d++)?)(?!\w))
    | (?P<word>\w[\w$]*+)
    | (?P<symbol><>|[<>!=]=|\|\||->>?|<<|>>|\S)
    """,
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    kind: str
    """One of string, quoted, blob, number, word and symbol."""
    text: str
    start: int
    end: int

    @property
    def unquoted(self) -> str:
        """The name or string that the token spells."""
        if self.kind not in ("string", "quoted"):
            return self.text
        closer = "]" if self.text[0] == "[" else self.text[0]
        return self.text[1:].removesuffix(closer).replace(closer * 2, closer)


def tokenize(sql: str) -> list[Token]:
    """Leaves out white space and comments."""
    new = tuple.__new__  # Token() goes through a Python function, which is a third of the time here.
    return [
        new(Token, (kind, match[0], match.start(), match.end()))
        for match in _TOKEN.finditer(sql)
        if (kind := match.lastgroup) != "comment"
    ]


def splice(sql: str, replacements: Iterable[tuple[Token, str]]) -> str:
    """Writes other text in the place of some tokens, which must come in order."""
    pieces: list[str] = []
    copied = 0
    for token, text in replacements:
        pieces += (sql[copied : token.start], text)
        copied = token.end
    return "".join(pieces) + sql[copied:]


def join_split_operators(sql: str) -> str:
    """Published golds write `! =` for `!=`. Text inside quotes stays as it is."""
    if not re.search(r"[<>!]\s+=", sql):
        return sql
    for first, second in reversed(list(pairwise(tokenize(sql)))):
        if first.text in ("<", ">", "!") and second.text == "=":
            sql = sql[: first.end] + sql[second.start :]
    return sql


def plain_spaces(sql: str) -> str:
    """SQL pasted from a page holds no-break spaces, which SQLite takes for letters. Those in quotes stay."""
    if sql.isascii():
        return sql
    return re.sub(_TOKEN.pattern + r"| (?P<space>[^\0-\x7f])", _plain_space, sql, flags=_TOKEN.flags)


def _plain_space(match: re.Match[str]) -> str:
    return " " if match["space"] else match[0]
