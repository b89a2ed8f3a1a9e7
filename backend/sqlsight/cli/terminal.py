"""Writing to the terminal, where users' text must stay text."""

import io
import re
import sys
from collections.abc import Sequence
from typing import Any

from sqlsight.metrics.statistics import Accuracy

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


def text_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Never wrapped or cut to the terminal's width, so that it can be piped and pasted."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [
        "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for label, *cells in (header, *rows)
    ]
    return "\n".join([lines[0], "-" * len(lines[0]), *lines[1:]])


def with_interval(accuracy: Accuracy) -> str:
    if not accuracy.scored:
        return "-"
    low, high = accuracy.interval
    return f"{accuracy.share:.1%} ({100 * low:4.1f}-{100 * high:4.1f})"
