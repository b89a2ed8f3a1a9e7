"""Writing to the terminal, where users' text must stay text."""

import re
import sys

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """Spells out the characters that a terminal would obey."""
    return _CONTROL_CHARACTERS.sub(lambda match: ascii(match[0])[1:-1], text)


def tell(message: str) -> None:
    """On standard error, which leaves standard output to the results."""
    print(printable(message), file=sys.stderr)
