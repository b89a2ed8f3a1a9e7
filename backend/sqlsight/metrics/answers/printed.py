"""Takes the print off a value: quotes, brackets, and what NumPy and pandas wrap around it."""

import re
from typing import NamedTuple

from sqlsight.literals import parse_literal

_MOST_LAYERS = 8
_STRING = r"""(?>'(?:[^'\\]++|\\.)*'|"(?:[^"\\]++|\\.)*")"""
_SCALAR_TYPE = (
    r"(?:(?:np|numpy|pd|pandas|decimal)\.)?"
    r"(?:u?int\d+|float\d+|longlong|str_|bool_?|datetime64|Timestamp|Decimal)"
)
_CALL = rf"{_SCALAR_TYPE}\(({_STRING}|[^(),'\"]*+)(?:,[^()]*+)?\)"
_DATE_CALL = r"(?:datetime\.)?date(?:time)?\((\d{1,4}(?:, ?\d{1,6}){2,6})\)"
_IS_STRING, _IS_CALL, _IS_DATE_CALL = (re.compile(it, re.DOTALL) for it in (_STRING, _CALL, _DATE_CALL))
_PAIRS = (("'", "'"), ('"', '"'), ("\u201c", "\u201d"), ("\u2018", "\u2019"), ("**", "**"), ("`", "`"))
_FENCE = re.compile(r"```(?:\w*\r?\n)?(.*)```", re.DOTALL)
_MARKED = re.compile(r"(\*\*|`)((?>(?:(?!\1).)+))\1", re.DOTALL)
_BULLETS = ("-", "*", "+", "\u2022")
_ARRAY_CALL = re.compile(r"(?:\w+\.)?(?:array|\w*Index|dict_keys|dict_values)\((?=\[)")
_ARRAY_KEYWORDS = re.compile(r"\],\s*(?:dtype|name|categories|shape)=")
_ARRAY_TITLE = re.compile(r"\A<\w+Array>\s*")
_ARRAY_FOOTER = re.compile(r"\]\s(?:Length: \d|Categories \(\d)")
_BRACKETS = ("[]", "()", "{}")
# NumPy leaves out the commas, so a delimited item may also end where the next begins.
_NULL = r"(?:nan|None|<NA>)"
_ITEM = re.compile(
    rf"""(?P<delimited>{_STRING}|{_CALL}|{_DATE_CALL})(?=\s*+(?:,|\Z)|\s++(?:['"]|{_NULL}|{_SCALAR_TYPE}\())"""
    rf"""|{_NULL}(?=\s++(?:['"]|{_NULL}))"""
    r"|(?:[-*\u2022] )?(?P<bare>[^,\s][^,\n]*+)",
    re.DOTALL,
)


class Items(NamedTuple):
    texts: list[str]
    """Still in their own quotes or wrappers."""
    unquoted: bool
    """Whether no item is quoted, so that a comma may as well be part of one."""


def unwrapped(text: str) -> str:
    """One value's own text."""
    for _ in range(_MOST_LAYERS):
        text = text.strip()
        inner = _without_layer(text)
        if inner == text:
            break
        text = inner
    return text


def list_items(text: str) -> Items:
    found = list(_ITEM.finditer(list_body(text)))
    return Items([(it["bare"] or it[0]).strip() for it in found], not any(it["delimited"] for it in found))


def list_body(text: str) -> str:
    """What stands between a list's brackets, or all of a list that has none."""
    text = unfenced(text.strip()).removesuffix(".")
    while marked := _MARKED.fullmatch(text):
        text = marked[2].strip().removesuffix(".")
    if items := _markdown_items(text):
        return "\n".join(items)
    if _IS_STRING.fullmatch(text) and text[1] + text[-2] == "[]":
        text = _unquoted(text)
    if call := _ARRAY_CALL.match(text):
        keywords = _ARRAY_KEYWORDS.search(text)
        text = text[call.end() : keywords.start() + 1 if keywords else -1]
    elif footer := _ARRAY_FOOTER.search(text):
        text = _ARRAY_TITLE.sub("", text[: footer.start() + 1])
    if text == "set()":
        return ""
    return text[1:-1] if text[:1] + text[-1:] in _BRACKETS else text


def _markdown_items(text: str) -> list[str]:
    """Empty unless every line has a bullet or its number. A lone `1. FC Köln` is a name."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    items = []
    for number, line in enumerate(lines, 1):
        marker, _, item = line.partition(" ")
        is_marked = marker in _BULLETS or (len(lines) > 1 and marker in (f"{number}.", f"{number})"))
        if not (is_marked and item):
            return []
        items.append(item.strip())
    return items


def _without_layer(text: str) -> str:
    if _IS_STRING.fullmatch(text):
        return _unquoted(text)
    if call := _IS_CALL.fullmatch(text):
        return call[1]
    if call := _IS_DATE_CALL.fullmatch(text):
        return "{:04}-{:02}-{:02} {:02}:{:02}:{:02}.{:06}".format(*map(int, call[1].split(",")), 0, 0, 0, 0)
    if text.startswith("```"):
        return unfenced(text)
    for opening, closing in _PAIRS:
        if len(text) > 2 * len(opening) and text.startswith(opening) and text.endswith(closing):
            return text[len(opening) : -len(closing)]
    if text[:1] + text[-1:] == "[]" or text[:1] + text[-2:] == "(,)" or _ARRAY_CALL.match(text):
        items = list_items(text).texts
        return items[0] if len(items) == 1 else text
    return text[:-1] if text.endswith(".") and text[-2:-1] not in ("", ".") else text


def unfenced(text: str) -> str:
    fence = _FENCE.fullmatch(text)
    return fence[1].strip() if fence else text


def _unquoted(literal: str) -> str:
    value = parse_literal(literal) if "\\" in literal else literal
    return value if isinstance(value, str) and value != literal else literal[1:-1]
