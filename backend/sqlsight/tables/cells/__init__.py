"""Reads a file's cells as numbers, dates, booleans or text, a column at a time and each spelling once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sqlsight.errors import InputError
from sqlsight.formats.wording import listed, quoted
from sqlsight.progress import Progress
from sqlsight.tables.cells.dates import are_serial_days, read_dates, spell_serial_days
from sqlsight.tables.cells.missing import MISSING, missing_among_text
from sqlsight.tables.cells.numbers import read_numbers, tidy_floats
from sqlsight.tables.cells.reading import Reading
from sqlsight.tables.cells.texts import folded, tidy_name, tidy_texts
from sqlsight.tables.corrections import for_column
from sqlsight.tables.encoded import Column, Indexes, Table, encode, every, look_up, matches
from sqlsight.tables.files.raw import RawTable
from sqlsight.tables.kinds import named_as_code
from sqlsight.tables.names import lower_words, unused_name
from sqlsight.tables.options import EVERY_COLUMN, Corrections

_TRIAL = 50
_MOSTLY = 0.9


@dataclass(slots=True)
class _Pending:
    """A column of text, with the readings that fit all of it."""

    column: Column
    present: Indexes = field(default_factory=lambda: np.empty(0, np.int32))
    """The codes of the values that were read, which leaves out the marks for a missing one."""
    readings: list[Reading] = field(default_factory=list)
    conventions: tuple[str, ...] = ()
    """All that fit, where the values allow several, whichever the user has chosen."""

    @property
    def marks(self) -> list[str]:
        """Those read as missing."""
        if not self.readings:
            return []
        return list(
            self.column.values.take(np.delete(np.arange(len(self.column.values)), self.present)).to_pylist()
        )


def read_cells(raw: RawTable, name: str, corrections: Corrections, progress: Progress) -> Table:
    pending: list[_Pending] = []
    taken: set[str] = set()
    for at, header in enumerate(raw.names):
        progress(f"Inspecting {name}", at, len(raw.names))
        column = _encoded(tidy_name(header), raw.cells.pop(0))
        if column.name or column.filled:
            is_index = not pending and column.is_unique
            column.name = unused_name(column.name or ("index" if is_index else f"column_{at + 1}"), taken)
            pending.append(_with_readings(column, raw, name, corrections, at in raw.true_decimals))
    if not pending:
        raise InputError(f"{raw.origin} is empty.")
    # One program wrote the whole file, so a column that can be read in one way only speaks for the others.
    shown = {each.readings[0].convention for each in pending if len(each.readings) == 1}
    columns = [_settled(each, shown, corrections) for each in pending]
    if not raw.has_nulls:
        marks = {mark for each in pending for mark in each.marks}
        columns = [
            _without_marks(it, marks)
            if it.is_text and for_column(corrections.kinds, name, it.name) != "text"
            else it
            for it in columns
        ]
    for column in columns:
        is_dated = {"date", "day", "on", "at"} & {*lower_words(column.name)}
        if (
            is_dated
            and are_serial_days(column.values)
            and not for_column(corrections.kinds, name, column.name)
        ):
            column.doubt = (
                f"kept as numbers, but {column.value(0)} may be a spreadsheet's count of days. "
                "Choose with --kind COLUMN=date or --kind COLUMN=number."
            )
            column.choices = ("date", "number")
    return Table(name, columns, notes=raw.notes)


def _encoded(name: str, cells: pa.ChunkedArray) -> Column:
    if pa.types.is_boolean(cells.type):
        return Column(name, *encode(cells.cast(pa.int64())), spelt_true=True)
    column = Column(name, *encode(tidy_floats(cells)))
    if not column.is_text:
        return column
    return _recoded(column, tidy_texts(column.values))


def _recoded(column: Column, values: pa.Array, kept: Indexes | None = None) -> Column:
    """With a new value for each of the old ones, or for those that are `kept`."""
    if values.equals(column.values):
        return column
    distinct, codes = encode(tidy_floats(values))
    if kept is not None:
        codes, of_kept = np.full(len(column.values), -1, codes.dtype), codes
        codes[kept] = of_kept
    return Column(column.name, distinct, look_up(codes, column.codes), notes=column.notes)


def _without_marks(column: Column, shown: set[str]) -> Column:
    missing = missing_among_text(column.values, shown)
    if not missing.any():
        return column
    column.notes.append(f"Read as missing: {listed(column.values.filter(missing).to_pylist())}")
    recoded = _recoded(column, pc.if_else(missing, None, column.values))
    return replace(recoded, doubt=column.doubt, choices=column.choices)


def _with_readings(
    column: Column, raw: RawTable, table: str, corrections: Corrections, true_decimals: bool
) -> _Pending:
    kind = for_column(corrections.kinds, table, column.name)
    if kind == "date":
        column = _recoded(column, spell_serial_days(column.values.cast(pa.large_string())))
    if not column.is_text or kind in ("text", "list"):
        return _Pending(column)
    present = np.flatnonzero(pc.invert(matches(column.values, MISSING)).to_numpy(zero_copy_only=False))
    if not len(present):
        return _Pending(column)
    texts = column.values.take(present)
    if every(matches(texts, "(?i)true|false")):
        column = _recoded(column, matches(texts, "(?i)true").cast(pa.int64()), present)
        column.spelt_true = True
        return _Pending(column)
    if kind != "number" and _would_lose_its_spelling(column, texts):
        return _Pending(column)
    chosen = {for_column(given, table, column.name) for given in (corrections.dates, corrections.decimals)}
    chosen = chosen - {None} or ({"point"} if true_decimals and kind != "date" else set())
    readings = _readings(texts, column.name, kind)
    possible = [it for it in readings if not it.values.null_count and not true_decimals]
    conventions = tuple(it.convention for it in _distinct_readings(possible)) if possible else ()
    readings = [it for it in readings if it.convention in chosen] or [
        it for it in readings if not it.is_unlikely or it.convention == corrections.dates.get(EVERY_COLUMN)
    ]
    fitting = [it for it in readings if not it.values.null_count]
    if fitting:
        return _Pending(
            column, present, _distinct_readings(fitting), conventions if len(conventions) > 1 else ()
        )
    insisted = kind in ("number", "date")
    if readings:
        best = min(readings, key=lambda it: it.values.null_count)
        unread = present[best.values.is_null().to_numpy(zero_copy_only=False)]
        are_few = column.counts[unread].sum() <= max((1 - _MOSTLY) * column.filled, column.filled > 3)
        if insisted or (are_few and not kind and not any(named_as_code(column))):
            row = int(np.argmax(np.isin(column.codes, unread)))
            what = "number" if best.convention in ("point", "comma") else "date"
            place = f"{raw.row_word} {raw.row_numbers[row]}"
            cause = f"{quoted(column.value(column.codes[row]))} is not a {what} like the others"
            if insisted:
                raise InputError(f"{raw.origin}, {place}, column {quoted(column.name)}: {cause}.")
            column.doubt = f"kept as text, because {place} of {raw.origin}: {cause}. Correct or clear it."
    return _Pending(column)


def _would_lose_its_spelling(column: Column, texts: pa.Array) -> bool:
    """The code 12E4, the telephone number 555 123 456 and the version 1.10 only look like numbers."""
    if lower_words(column.name)[-1:] == ["version"]:
        return bool(pc.any(matches(texts, r"\d+\.\d+0")).as_py())
    return any(named_as_code(column)) and bool(pc.any(matches(texts, r"\d+E\d+|\d+( \d+)+")).as_py())


def _readings(texts: pa.Array, name: str, kind: str | None) -> list[Reading]:
    """A few values are tried first, so that a column of prose costs nothing."""
    trial = folded(texts.take(np.arange(0, len(texts), -(-len(texts) // _TRIAL))))
    compact = kind == "date" or "date" in lower_words(name)
    readers: dict[str, Callable[[pa.Array], list[Reading]]] = {
        "date": partial(read_dates, compact=compact),
        "number": partial(read_numbers, insist=kind == "number"),
    }
    if kind in readers:
        return readers[kind](folded(texts))
    readings = []
    for read in readers.values():
        if any(it.values.null_count <= len(trial) / 2 for it in read(trial)):
            readings += read(folded(texts))
    return readings


def _distinct_readings(readings: list[Reading]) -> list[Reading]:
    """Where the convention makes no difference, the column says nothing about it."""
    first = readings[0]
    same_type = [it for it in readings if _is_date(it) == _is_date(first)]
    if len(same_type) > 1 and all(first.values.equals(it.values) for it in same_type[1:]):
        return [first._replace(convention="")]
    return same_type


def _is_date(reading: Reading) -> bool:
    return bool(pa.types.is_string(reading.values.type))


def _settled(pending: _Pending, shown: set[str], corrections: Corrections) -> Column:
    column, readings = pending.column, pending.readings
    if len(readings) > 1:
        given: Mapping[str, str] = corrections.dates if _is_date(readings[0]) else corrections.decimals
        accepted = {given[EVERY_COLUMN]} if EVERY_COLUMN in given else shown
        readings = [it for it in readings if it.convention in accepted]
        if len(readings) != 1:
            column.doubt = _ambiguity(pending)
            column.choices = tuple(it.convention for it in pending.readings)
            return column
    if not readings:
        return column
    (reading,) = readings
    if reading.convention == "comma" or (reading.convention == "point" and len(pending.readings) == 2):
        column.notes.append(f"Read with a decimal {reading.convention}")
    elif reading.convention.endswith("first"):
        column.notes.append(f"Read {reading.convention}")
    column.notes += reading.notes
    if marks := pending.marks:
        column.notes.append(f"Read as missing: {listed(marks)}")
    column = _recoded(column, reading.values, pending.present)
    column.choices = tuple(it for it in pending.conventions if it != reading.convention)
    return column


def _ambiguity(pending: _Pending) -> str:
    one, *others = pending.readings
    other = next(it for it in others if not it.values.equals(one.values))
    at = pc.index(pc.not_equal(one.values, other.values), True).as_py()
    option = "--dates" if _is_date(one) else "--decimal"
    values = dict.fromkeys(str(it.values[at]) for it in pending.readings)
    options = (f"{option} {it.convention}" for it in pending.readings)
    return (
        f"kept as text, because {quoted(pending.column.value(pending.present[at]))} may be "
        f"{' or '.join(values)}. Choose with {' or '.join(options)}."
    )
