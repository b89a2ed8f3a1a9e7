"""Numbers as people write them: 1,234.5 or 1.234,5, with a currency or a unit."""

import pyarrow as pa
import pyarrow.compute as pc

from sqlsight.tables.cells.reading import Reading
from sqlsight.tables.encoded import every, matches

_EXPONENT = r"([eE][-+]?\d{1,3})?"
_SPELLINGS = {
    "point": rf"[-+]?((\d+|[1-9]\d{{0,2}}((,\d{{2,3}})*,\d{{3}}|([ ']\d{{3}})+))(\.\d+)?|\.\d+){_EXPONENT}",
    "comma": rf"[-+]?(\d+|[1-9]\d{{0,2}}([. ']\d{{3}})+)(,\d+)?{_EXPONENT}",
}
_INFINITY = r"(?i)[-+]?(inf|infinity|\x{221e})"
# Any other three capitals may begin a code or a month: INV 1001, FEB 2024.
_CURRENCIES = (
    "AED|ARS|AUD|BRL|CAD|CHF|CLP|CNY|COP|CZK|DKK|EGP|EUR|GBP|HKD|HUF|IDR|ILS|INR|JPY|KES|KRW|MXN|MYR|NGN|NOK|"
    "NZD|PHP|PKR|PLN|RMB|RON|RUB|SAR|SEK|SGD|THB|TRY|TWD|UAH|USD|VND|ZAR"
)
_DIGITS = r"[\d.,' ]*\d(?:[eE][-+]?\d+)?"
_WITH_UNIT = (
    rf"^(?P<sign>[-+(]?)(?P<before>\p{{Sc}} *|(?:{_CURRENCIES}) |)(?P<digits>-?{_DIGITS})"
    r"(?P<after> ?[%\p{Sc}]| [\pL°][\pL/]{0,7}|)(?P<close>\)?)$"
)
_MINUS_ELSEWHERE = r"^[\x{2212}\x{2013}](.*)$|^(.*\d)-$"
# Leading zeros, telephone numbers, and more digits than a number can keep.
_CODE = r"[-+]?0\d.*|\+[\d ]{8,}|-?\d{19,}"
_IP_ADDRESS = r"((1?\d?\d|2[0-4]\d|25[0-5])\.){3}(1?\d?\d|2[0-4]\d|25[0-5])"
# A spreadsheet's accounting format: $ (5.00) is negative, and $ - is zero.
_ACCOUNTING = ((r"^(\p{Sc}) *\(", r"(\1"), (r"^(\p{Sc}) *-$|^- *(\p{Sc})$", r"\1\20"))


def read_numbers(texts: pa.Array, *, insist: bool) -> list[Reading]:
    """One reading for each decimal mark. `insist` reads 007 as 7."""
    notes, infinities = [], None
    if not every(matches(texts, f"[-+]?{_DIGITS}")):
        infinities = _infinities(texts)
        texts, unit = _without_unit(pc.replace_substring_regex(texts, "\u2019", "'"))
        notes = [f"Read without the unit {unit}"] if unit else []
    if not insist and (pc.any(matches(texts, _CODE)).as_py() or _are_addresses(texts)):
        return []
    readings = []
    for mark, spelling in _SPELLINGS.items():
        plain = pc.if_else(matches(texts, spelling), texts, None)
        plain = pc.replace_substring_regex(plain, r"^\+|[, ']" if mark == "point" else r"^\+|[. ']", "")
        plain = pc.replace_substring(plain, ",", ".")
        if infinities is not None:
            plain = pc.coalesce(plain, infinities.cast(plain.type))
        readings.append(Reading(mark, _parsed(plain), notes))
    return readings


def _parsed(plain: pa.Array) -> pa.Array:
    """Whole numbers never pass through a float, which would round those of 16 digits or more."""
    if every(matches(plain, r"-?\d{1,18}")):
        return plain.cast(pa.int64())
    if every(matches(plain, r"-?\d{1,18}(\.0+)?")):
        return pc.replace_substring_regex(plain, r"\.0+$", "").cast(pa.int64())
    return plain.cast(pa.float64())


def _infinities(texts: pa.Array) -> pa.Array | None:
    """Null for other texts. None without a number beside them, since INF is also an abbreviation."""
    infinite = matches(texts, _INFINITY)
    if not (pc.any(infinite).as_py() and pc.any(pc.match_substring_regex(texts, r"\d")).as_py()):
        return None
    return pc.if_else(infinite, pc.if_else(pc.starts_with(texts, "-"), "-inf", "inf"), None)


def _are_addresses(texts: pa.Array) -> bool:
    known = texts.drop_null()
    return len(known) > 0 and every(matches(known[:1], _IP_ADDRESS)) and every(matches(known, _IP_ADDRESS))


def tidy_floats(numbers: pa.Array) -> pa.Array:
    """NaN is missing, and whole numbers are integers, as they were before a gap turned them into floats."""
    if not pa.types.is_floating(numbers.type):
        return numbers
    numbers = pc.add(pc.if_else(pc.is_nan(numbers), None, numbers), 0.0)  # Adding 0 ends -0.
    whole = pc.and_(pc.equal(pc.floor(numbers), numbers), pc.less(pc.abs(numbers), 2.0**53))
    return numbers.cast(pa.int64()) if every(whole) else numbers


def _without_unit(texts: pa.Array) -> tuple[pa.Array, str | None]:
    """Only one that the whole column shares. A currency sign may be left off some cells."""
    signs_first = pc.replace_substring_regex(texts, _MINUS_ELSEWHERE, r"-\1\2")
    if pc.any(pc.match_substring_regex(texts, r"\p{Sc} *[-(]|- *\p{Sc}$")).as_py():
        for spelling, usual in _ACCOUNTING:
            signs_first = pc.replace_substring_regex(signs_first, spelling, usual)
    parts = pc.extract_regex(signs_first, _WITH_UNIT)
    sign, before, digits, after, close = (part.cast(pa.string()) for part in parts.flatten())
    units = pc.unique(pc.utf8_trim_whitespace(pc.binary_join_element_wise(before, after, ""))).drop_null()
    named = units.filter(pc.not_equal(units, ""))
    if len(named) > 1 or (len(units) > 1 and not every(matches(named, r"\p{Sc}"))):
        return texts, None
    signed = pc.binary_join_element_wise(pc.replace_substring(sign, "(", "-"), digits, "")
    balanced = pc.equal(pc.equal(sign, "("), pc.equal(close, ")"))
    return pc.if_else(balanced, signed, None), named[0].as_py() if len(named) else None
