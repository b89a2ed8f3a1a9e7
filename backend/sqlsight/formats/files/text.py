"""Bytes to text, and text to lines."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlsight.errors import InputError

MAX_FILE_BYTES = 2 * 2**30
_READ = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
    "cp1252",
)
# Offered so that they are not taken for Windows-1252. A short file is too little to read them by.
_REFUSED = (
    *(f"cp{page}" for page in (1250, 1251, 1253, 1254, 1255, 1256, 1257, 874, 932, 949)),
    "gb18030",
    "big5",
)
# On even odds, chardet takes a column of pounds for Polish, and an Italian one for Thai.
_ODDS = {"cp1252": 1.67, "cp1254": 1.67}
_GARBLED = re.compile(
    (
        # UTF-8's bytes, as Windows-1252 shows them.
        r"[a-z][Â-Å][€-¿]|[Â-Å](?![\xa0\x92])[€-¿][a-z]|â€"
        # Polish letters. Cubic metres and millions of pounds are not.
        r"|[A-Za-zÀ-ÿ](?!(?<=m)³[a-z]\b|£[kmb])[³¹¿£][A-Za-zà-öø-ÿ]|[a-z]Ÿ"
    ).encode("cp1252")
)


def read_text(path: Path) -> str:
    data = path.read_bytes()
    with decoding(path, data) as encoding:
        text = data.decode(encoding)
    if not text.strip():
        raise InputError(f"{path} is empty.")
    return text


@contextmanager
def decoding(path: Path, data: bytes) -> Iterator[str]:
    """Gives the encoding of the file's bytes, and names the file if they then do not decode."""
    encoding = _encoding(data)
    if encoding == "cp1252" and (garbled := _GARBLED.search(data)):
        line = data.count(b"\n", 0, garbled.start()) + 1
        raise InputError(f"{path}, line {line}: the encoding is mixed or not Western. Save it as UTF-8.")
    del data  # A large table is read as a stream, and its bytes need not outlive this.
    if encoding in _REFUSED:
        raise InputError(f"{path} may be in the code page {encoding}, which is not read. Save it as UTF-8.")
    if encoding is None or encoding not in _READ:
        raise InputError(
            f"{path} is not a text file in UTF-8, UTF-16, UTF-32 or Windows-1252. Save it as UTF-8."
        )
    try:
        yield encoding
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is cut off or damaged: as {encoding}, {error.reason}.") from None


def _encoding(data: bytes) -> str | None:
    # The benchmarks are plain ASCII, and starting chardet would add a tenth to the time to score one.
    if data.isascii() and b"\0" not in data:
        return "utf-8"
    import chardet

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=_READ + _REFUSED,
        no_match_encoding=None,
        compat_names=False,
    )
    best = max(guesses, key=lambda it: it["confidence"] * _ODDS.get(it["encoding"] or "", 1))["encoding"]
    # The code pages share many letters, and then it does not matter which is meant.
    is_alike = best in _REFUSED and data.decode(best, "replace") == data.decode("cp1252", "ignore")
    return "cp1252" if is_alike else best


def split_lines(text: str) -> list[str]:
    """Not `splitlines`, which also splits at U+2028, form feeds and others that a query may hold."""
    end = "\n" if "\n" in text else "\r"
    # Files that were joined with `cat` have a byte-order mark inside.
    return [line.rstrip("\r").removeprefix("\ufeff") for line in text.removesuffix(end).split(end)]
