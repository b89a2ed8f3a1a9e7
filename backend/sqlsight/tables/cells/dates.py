"""Dates and times as people write them, read into ISO text that SQLite can sort and compare."""

import re
from datetime import datetime, timedelta

import pyarrow as pa
import pyarrow.compute as pc

from sqlsight.tables.cells.reading import Reading
from sqlsight.tables.encoded import every, matches

_MONTHS = "January February March April May June July August September October November December"
MONTH_NAMES = _MONTHS.split()
_MONTH_NUMBERS = {
    spelling: number
    for number, name in enumerate(map(str.lower, MONTH_NAMES), 1)
    for spelling in (name, name[:3], name[:4])
}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_TIME = (
    r"(?:(?:,? +|t|:| at )(?P<hour>\d\d?)[:.](?P<minute>\d\d)"
    r"(?:[:.](?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt|(?P<offset>[-+]\d\d)(?::?(?P<offset_minutes>\d\d))?(?: utc)?)?)?"
)
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>\d{4}|\d\d)"
_SPELLINGS = [
    re.compile(_WEEKDAY + spelling + _TIME, re.ASCII)
    for spelling in (
        r"(?P<year>\d{4})[-/.年년] ?(?P<month>\d\d?)[-/.月월] ?(?P<day>\d\d?)[.日일]?",
        # 1.2.10 is a version.
        rf"(?!\d\.\d\d?\.\d\d$|\d\d\.\d\.\d\d$)(?P<one>\d\d?)(?P<mark>[-/.]) ?(?P<other>\d\d?)[-/.] ?{_YEAR}",
        rf"{_DAY}\.?[- /](?P<month>[a-z]+)\.?,?[- /]{_YEAR}",
        rf"(?P<month>[a-z]+)\.?[- ] ?{_DAY},?[- ]{_YEAR}",
        r"(?P<day>\d\d)(?P<month>[a-z]{3})(?P<year>\d{4})",
    )
]
_ISO = r"[1-9]\d{3}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d(\.\d{1,9})?)?)?"
_CENTURY_PIVOT = 69
_GROUPS = {
    "day-first": ("year", "other", "one"),
    "month-first": ("year", "one", "other"),
    "year-first": ("one", "other", "year"),
}
_SERIAL_DAY = r"[1-6]\d{4}(\.\d+)?"
_SERIAL_EPOCH = datetime(1899, 12, 30)


def read_dates(texts: pa.Array, *, compact: bool) -> list[Reading]:
    """One reading for each order. `compact` also reads 20240131."""
    if compact:
        texts = pc.replace_substring_regex(texts, r"^((?:19|20)\d\d)(\d\d)(\d\d)$", r"\1-\2-\3")
    if (moments := _all_iso(texts)) is not None:
        return [Reading("", _shortest(moments), [])]
    found = [_parts(text) for text in pc.utf8_lower(texts).to_pylist()]
    notes = []
    if any(parts and len(parts["year"]) == 2 for parts in found):
        notes.append(f"Two-digit years are read as 19{_CENTURY_PIVOT} to 20{_CENTURY_PIVOT - 1}")
    if any(parts and int(parts["offset"] or 0) for parts in found):
        notes.append("Times with an offset are converted to UTC")

    def read(order: str) -> Reading:
        moments = pa.array([parts and _moment(parts, order) for parts in found], pa.timestamp("us"))
        return Reading(order, _shortest(moments), notes)

    readings = [read("day-first"), read("month-first")]
    if marks := {parts["mark"] for parts in found if parts and _is_short(parts)}:
        reading, unread = read("year-first"), min(it.values.null_count for it in readings)
        # Only with dashes is it about as common as the others.
        is_likely = unread > len(found) / 2 or (marks == {"-"} and reading.values.null_count == unread)
        readings.append(reading._replace(is_unlikely=not is_likely))
    return readings


def are_serial_days(values: pa.Array) -> bool:
    """Whether they could be what a spreadsheet shows once a date has lost its format."""
    is_numeric = len(values) and not pa.types.is_large_string(values.type)
    return bool(is_numeric and every(matches(values.cast(pa.string()), _SERIAL_DAY)))


def spell_serial_days(texts: pa.Array) -> pa.Array:
    serial = matches(texts, _SERIAL_DAY)
    days = map(float, texts.filter(serial).to_pylist())
    spelt = [str(_SERIAL_EPOCH + timedelta(seconds=round(day * 86_400))) for day in days]
    return pc.replace_with_mask(texts, serial, pa.array(spelt, texts.type))


def _all_iso(texts: pa.Array) -> pa.Array | None:
    """The usual case, without a Python call for each value."""
    if not every(matches(texts, f"{_ISO}Z?")):
        return None
    try:
        return pc.replace_substring_regex(texts, r"(\.\d{6})\d*Z?$|Z$", r"\1").cast(pa.timestamp("us"))
    except pa.ArrowInvalid:
        return None


def _parts(text: str) -> re.Match[str] | None:
    return next(filter(None, (spelling.fullmatch(text) for spelling in _SPELLINGS)), None)


def _is_short(parts: re.Match[str]) -> bool:
    """Whether it has the form 24-01-31, in which the year may stand at either end."""
    return len(parts.groupdict().get("one", "")) == len(parts["year"]) == 2


def _moment(parts: re.Match[str], order: str) -> datetime | None:
    groups = _GROUPS[order] if "one" in parts.re.groupindex else ("year", "month", "day")
    digits, month, day = parts.group(*groups)
    if len(digits) == 1 or len(day) > 2:
        return None
    year, hour = int(digits), int(parts["hour"] or 0)
    if len(digits) == 2:
        year += 1900 if year >= _CENTURY_PIVOT else 2000
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"] == "pm")
    offset = parts["offset"] or "+0"
    try:
        return datetime(
            year,
            _MONTH_NUMBERS.get(month) or int(month),
            int(day),
            hour,
            int(parts["minute"] or 0),
            int(parts["second"] or 0),
            int((parts["fraction"] or "")[:6].ljust(6, "0")),
        ) - timedelta(hours=int(offset), minutes=int(offset[0] + (parts["offset_minutes"] or "0")))
    except (ValueError, OverflowError):
        return None


def _shortest(moments: pa.Array) -> pa.Array:
    """Without the time or the fraction of a second, where no value has one."""
    texts = moments.cast(pa.string())
    for ending in (" 00:00:00.000000", ".000000", "000"):
        if every(pc.ends_with(texts, ending)):
            return pc.utf8_slice_codeunits(texts, 0, -len(ending))
    return texts
