"""What a model's reply says, apart from its thinking and its Markdown fences."""

import re

RETURN = re.compile(r"^[ \t]*return\b", re.MULTILINE)
ANSWER = re.compile(r"^def answer\(", re.MULTILINE)
_FENCED = re.compile(
    r"(?:^[ \t]*+```[ \t]*+|```(?=[A-Za-z])|(?<=: )```)([\w+-]*+)[ \t]*\r?\n"
    r"(.*?)(?:^[ \t]*```|```[ \t\r]*$|\Z)",
    re.DOTALL | re.MULTILINE,
)
_THINKING = re.compile(
    r"(?:^|(?<=;))[ \t]*+(?:<(?:think|thinking|thought|reasoning)>|\[THINK\])", re.MULTILINE
)
_THOUGHT = re.compile(r"</(?:think|thinking|thought|reasoning)>|\[/THINK\]")
_TAGGED = re.compile(r"(?:^|\n)[ \t]*<(answer|sql|query)>(.*)</\1>\s*\Z", re.DOTALL | re.IGNORECASE)
_INLINE = re.compile(r"(`++)(?:python\s)?(.*?)\1", re.DOTALL)


def without_thinking(reply: str) -> str:
    """A model's thinking holds drafts, and none of them is its answer."""
    *closed, rest = _THOUGHT.split(reply)
    kept: list[str] = []
    for piece in closed:
        if opening := _THINKING.search(piece):
            kept.append(piece[: opening.start()])
        else:
            # The chat template opened it, so all that came before is thinking.
            kept.clear()
    answer = "".join([*kept, _THINKING.split(rest, maxsplit=1)[0]])
    tagged = _TAGGED.search(answer) if answer.rstrip().endswith(">") else None
    return tagged[2] if tagged else answer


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
