"""Dates and times, in the spellings that can mean only one thing."""

import re
from contextlib import suppress
from datetime import UTC, datetime

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.{0,25})?")
_SPELT = re.compile(
    r"(?:[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?,?|\d\d?(?:st|nd|rd|th)?[ -][a-z]{3,9},?)[ -]\d{4}", re.I
)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})( .*)?")
_DECORATION = re.compile(r"(?<=\d)(?:st|nd|rd|th)|[.,]", re.I)
_LAYOUTS = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y")


def read_instant(text: str) -> datetime | None:
    """A date is its midnight, and a time without a zone is in UTC."""
    if _ISO.fullmatch(text := _year_first(text)):
        with suppress(ValueError, OverflowError):
            instant = datetime.fromisoformat(text.removesuffix(" UTC"))
            return instant.astimezone(UTC).replace(tzinfo=None) if instant.tzinfo else instant
    elif _SPELT.fullmatch(text):
        for layout in _LAYOUTS:
            with suppress(ValueError):
                return datetime.strptime(_DECORATION.sub("", text).replace("-", " "), layout)
    return None


def _year_first(text: str) -> str:
    """22/03/1953 has one reading, and 01/02/2020 two."""
    if found := _YEAR_LAST.fullmatch(text):
        month, day = sorted((int(found[1]), int(found[3])))
        return f"{found[4]}-{month:02}-{day:02}{found[5] or ''}" if day > 12 or day == month else text
    return re.sub(r"\A(\d{4})/(\d\d)/", r"\1-\2-", text)
