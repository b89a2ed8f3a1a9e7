"""One record on each line."""

import json
from collections.abc import Iterable
from pathlib import Path

from sqlsight.formats.spreadsheet import Record

# JSON allows these as they are, but many programs take them for line ends.
_LINE_BREAKS = ("\x85", "\u2028", "\u2029")


def write_json_lines(records: Iterable[Record], path: Path) -> None:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        for record in records:
            line = encode(record)
            for character in _LINE_BREAKS:
                line = line.replace(character, f"\\u{ord(character):04x}")
            file.write(line + "\n")
