"""Writing to the terminal, where users' text must stay text."""

import io
import re
import sys
from typing import Any

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class _Outlet(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(data)


def outlive_readers() -> None:
    """After `| head` has left, files must still be written, and only a gate may exit with 1."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream and stream is getattr(sys, f"__{name}__") and not stream.isatty():
            outlet = io.BufferedWriter(_Outlet(stream.fileno(), "w", closefd=False))
            text = io.TextIOWrapper(outlet, stream.encoding, "backslashreplace", line_buffering=True)
            setattr(sys, name, text)


def printable(text: str) -> str:
    """Spells out the characters that a terminal would obey."""
    return _CONTROL_CHARACTERS.sub(lambda match: ascii(match[0])[1:-1], text)


def tell(message: str) -> None:
    """On standard error, which leaves standard output to the results."""
    print(printable(message), file=sys.stderr)
