"""From a database that refutes a prediction to one that does so with no row to spare."""

from collections.abc import Callable

from sqlsight.execution.generated.script import Contents


def shrink(contents: Contents, refuting: Callable[[Contents], Contents | None]) -> Contents:
    """`refuting` gives what is left of some contents once their keys hold, if that still refutes."""
    size = None
    while size != (size := sum(map(len, contents.values()))):
        for table in reversed(list(contents)):
            contents = _shrink_table(contents, table, refuting)
    return contents


def _shrink_table(
    contents: Contents, table: str, refuting: Callable[[Contents], Contents | None]
) -> Contents:
    # Pairs come last but one, since a difference of counts often survives only the loss of two rows.
    length = len(contents[table])
    while length:
        start = 0
        while start < len(rows := contents[table]):
            if smaller := refuting({**contents, table: [*rows[:start], *rows[start + length :]]}):
                contents = smaller
            else:
                start += length
        length = length // 2 if length != 3 else 2
    return contents
