"""What a model put between Markdown fences."""

import re

RETURN = re.compile(r"^[ \t]*return\b", re.MULTILINE)
ANSWER = re.compile(r"^def answer\(", re.MULTILINE)
_FENCED = re.compile(
    r"(?:^[ \t]*+```[ \t]*+|```(?=[a-z]))([\w+-]*+)[ \t]*\r?\n(.*?)(?:^[ \t]*```|```[ \t\r]*$|\Z)",
    re.DOTALL | re.MULTILINE,
)
_INLINE = re.compile(r"(`++)(?:python\s)?(.*?)\1", re.DOTALL)


def fenced_blocks(reply: str, language: str = "") -> list[str]:
    """Those whose language starts so. The last may be unclosed, in a reply that was cut off."""
    return [
        text for name, text in _FENCED.findall(reply) if text.strip() and name.lower().startswith(language)
    ]


def unfenced_code(reply: str) -> str:
    """The last block that returns something, as a model may correct itself, or else the first."""
    before = reply.partition("```")[0]
    # A fence after the code closes the one that the prompt opened, unless it starts the function again.
    if RETURN.search(before) and not ANSWER.search(reply, len(before)):
        return before
    blocks = fenced_blocks(reply, "py") or fenced_blocks(reply)
    if functions := [block for block in blocks if RETURN.search(block)]:
        return functions[-1]
    if blocks:
        return blocks[0]
    inline = _INLINE.fullmatch(reply.strip())
    return inline[2] if inline else before
