"""What kind of thing a column holds. Its values decide; whole words of its name only tip the balance."""

import pyarrow.compute as pc

from sqlsight.tables.encoded import Column, every, matches
from sqlsight.tables.names import lower_words
from sqlsight.tables.options import Kind

ISO_DATE = r"\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])([ T]\d\d:\d\d(:\d\d(\.\d+)?)?Z?)?"
PLAIN_NUMBER = r"-?(0|[1-9]\d*)(\.\d+)?"

_TRUTH_PAIRS = ({"yes", "no"}, {"y", "n"}, {"true", "false"}, {"t", "f"})
_IDENTIFYING = {"id", "key", "uuid", "guid", "pk", "sku", "isbn", "ssn"}
_LABELLING = {"no", "nr", "number", "code", "zip", "zipcode", "postcode", "phone"}
_COUNTING = {"total", "average", "avg", "mean", "max", "min", "of"}
_FEW = 20
_LONGEST_CATEGORY = 60


def infer_kind(column: Column) -> Kind:
    if column.is_opaque or not column.filled:
        return "text"
    if column.is_text:
        return _text_kind(column)
    return _integer_kind(column) if column.is_integer else "number"


def can_be(column: Column, kind: str) -> bool:
    """Whether the values, as they are stored, can be tested as that kind."""
    if column.is_opaque:
        return kind == "text"
    if kind == "number":
        return not column.is_text
    if kind == "date":
        return column.is_text and every(matches(column.values, ISO_DATE))
    return kind != "boolean" or len(column.values) <= 2


def named_as_code(column: Column) -> tuple[bool, bool]:
    """Whether the name says identifier, and whether it says code or number."""
    words = lower_words(column.name) or [""]
    return words[-1] in _IDENTIFYING or words[0] == "id", words[-1] in _LABELLING and not _COUNTING & {*words}


def _integer_kind(column: Column) -> Kind:
    distinct, low, high = len(column.values), column.value(0), column.value(-1)
    identifying, labelling = named_as_code(column)
    if identifying:
        return "identifier"
    if (low, high) == (0, 1) and not column.is_unique:
        return "boolean"
    if labelling and low >= 0:
        return "category" if distinct <= _FEW and not column.is_unique else "identifier"
    if column.is_unique and distinct >= _FEW and low in (0, 1) and high - low < distinct:
        return "identifier"
    if column.is_unique and distinct >= 5 * _FEW and column.name.lower().endswith("id"):
        return "identifier"
    return "category" if distinct <= 5 and 0 <= low <= high <= 5 and column.filled >= 50 else "number"


def _text_kind(column: Column) -> Kind:
    values, distinct = column.values, len(column.values)
    if distinct == 2 and {value.lower() for value in values.to_pylist()} in _TRUTH_PAIRS:
        return "boolean"
    if can_be(column, "date"):
        return "date"
    if every(matches(values, r"(?s)\[.*\]")):
        return "list"
    identifying, labelling = named_as_code(column)
    repeats = distinct <= column.filled / 2 or (distinct <= _FEW and not column.is_unique)
    if identifying or (labelling and not repeats):
        return "identifier"
    has_digit = r"[\w\-/]*\d[\w\-/]*"
    if column.is_unique and every(matches(values, has_digit)) and not every(matches(values, PLAIN_NUMBER)):
        return "identifier"
    if distinct > _FEW and every(matches(values, r"\d+")) and pc.any(pc.starts_with(values, "0")).as_py():
        return "identifier"
    return "category" if repeats and column.mean_bytes <= _LONGEST_CATEGORY else "text"
