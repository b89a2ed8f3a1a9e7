"""Bytes to text, and text to lines."""

import re
from pathlib import Path

from sqlsight.errors import InputError

MAX_FILE_BYTES = 2 * 2**30
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# chardet also takes a column of pounds for these, so its word is enough to refuse a file, but not to read it.
_LOOKALIKES = ("cp1250", "cp1254")
_INSIDE_WORD = re.compile(rb"(?<=[A-Za-z])[\x80-\xff]+(?=[a-z])")
# Words of another script, or UTF-8 mixed in: Western text has neither.
_NOT_WESTERN = re.compile(rb"([\x80-\xff])(?!\1)[\x80-\xff]{3}|[\xc2\xc3][\xa0-\xbf]|\xe2\x80")


def read_text(path: Path) -> str:
    data = path.read_bytes()
    text = data.decode(text_encoding(path, data))
    if not text.strip():
        raise InputError(f"{path} is empty.")
    return text


def text_encoding(path: Path, data: bytes) -> str:
    """One that decodes all of the file's bytes."""
    # The benchmarks are plain ASCII, and starting chardet takes longer than reading them.
    if data.isascii() and b"\0" not in data:
        return "ascii"
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(f"{path} is not a text file, or is damaged: it holds NULs or other binary data.")
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        raise _undecodable(path, data, error.start) from None
    if encoding.endswith("1252") and (foreign := _NOT_WESTERN.search(data) or _disputed_letter(data)):
        raise _undecodable(path, data, foreign.start())
    return encoding


def _disputed_letter(data: bytes) -> re.Match[bytes] | None:
    import chardet

    likeliest = chardet.detect(data, include_encodings=("cp1252", *_LOOKALIKES))["encoding"] or "cp1252"
    letters = _INSIDE_WORD.finditer(data)
    return next((it for it in letters if it[0].decode(likeliest, "replace") != it[0].decode("cp1252")), None)


def _undecodable(path: Path, data: bytes, offset: int) -> InputError:
    line = data.count(b"\n", 0, offset) + 1
    return InputError(
        f"{path}, line {line}: the file is not wholly UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
    )


def split_lines(text: str) -> list[str]:
    """Not `splitlines`, which also splits at U+2028, form feeds and others that a query may hold."""
    end = "\n" if "\n" in text else "\r"
    # Files that were joined with `cat` have a byte-order mark inside.
    return [line.rstrip("\r").removeprefix("\ufeff") for line in text.removesuffix(end).split(end)]
