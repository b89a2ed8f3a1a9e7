"""Tables and prose that fit a terminal. Into a pipe or a file, nothing is folded."""

import sys
from collections.abc import Iterable, Sequence
from shutil import get_terminal_size
from textwrap import wrap

from sqlsight.cli.terminal import printable
from sqlsight.metrics.statistics import Accuracy

_GAP = "  "
_NARROWEST_TEXT = 24

Row = Sequence[str]


def show(sections: Iterable[str]) -> None:
    """Prints those that are not empty, with a blank line between them."""
    lines = printable("\n\n".join(filter(None, sections))).split("\n")
    print(*(hanging("", line) for line in lines), sep="\n", flush=True)


def hanging(lead: str, text: str) -> str:
    """Text that is too long for the line goes on below its own start, or under a long lead."""
    lead, text, width = printable(lead), printable(text), _width()
    if len(lead) + len(text) <= width:
        return lead + text
    if lead and width - len(lead) < _NARROWEST_TEXT:
        indent = " " * (width // 4)
        return "\n".join([lead.rstrip(), *(indent + it for it in _wrap(text, width - len(indent)))])
    return lead + f"\n{' ' * len(lead)}".join(_wrap(text, width - len(lead)))


def fits(header: Row, rows: Sequence[Row]) -> bool:
    return len(_GAP.join(max(column, key=len) for column in zip(header, *rows, strict=True))) <= _width()


def text_table(header: Row, rows: Sequence[Row]) -> str:
    """If it is too wide, headings take two lines, and then the last columns become a table below."""
    rows = [[printable(cell) for cell in row] for row in rows]
    headings = [header]
    if not fits(header, rows) and any(" (" in it for it in header):
        parts = [it.partition(" (") for it in header]
        headings = [
            [name if note else "" for name, _, note in parts],
            [f"({note}" if note else name for name, _, note in parts],
        ]
    labels, *columns = zip(*headings, *rows, strict=True)
    blocks = [_padded(labels, left=True)]
    for number, cells in enumerate(map(_padded, columns)):
        if number and len(blocks[-1][0] + _GAP + cells[0]) > _width():
            blocks.append(_padded(labels, left=True))
        blocks[-1] = [line + _GAP + cell for line, cell in zip(blocks[-1], cells, strict=True)]
    return "\n\n".join(
        "\n".join(
            [*filter(None, map(str.rstrip, it[: len(headings)])), "-" * len(it[0]), *it[len(headings) :]]
        )
        for it in blocks
    )


def with_interval(accuracy: Accuracy) -> str:
    if not accuracy.scored:
        return "-"
    low, high = accuracy.interval
    return f"{accuracy.share:.1%} ({100 * low:4.1f}-{100 * high:4.1f})"


def _padded(cells: Row, left: bool = False) -> list[str]:
    width = max(map(len, cells))
    return [cell.ljust(width) if left else cell.rjust(width) for cell in cells]


def _wrap(text: str, width: int) -> list[str]:
    return wrap(text, width, break_on_hyphens=False)


def _width() -> int:
    return get_terminal_size().columns if sys.stdout and sys.stdout.isatty() else sys.maxsize
