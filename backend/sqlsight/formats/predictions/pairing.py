"""Gives each prediction to its question, or refuses: a shifted run would score as nonsense."""

from collections.abc import Sequence

from sqlsight.errors import InputError
from sqlsight.formats.folders import folded
from sqlsight.formats.predictions.by_key import (
    pair_by_id,
    pair_by_position,
    pair_by_serial_number,
    whole_number,
)
from sqlsight.formats.predictions.by_text import check_wording, pair_by_text
from sqlsight.formats.predictions.entries import Entry, MisalignedError
from sqlsight.formats.predictions.labels import Unlabelled, remove_labels
from sqlsight.formats.predictions.numbered_keys import pair_by_numbered_key
from sqlsight.formats.wording import MISALIGNED, count_mismatch, quoted
from sqlsight.records import Question


def pair(
    source: str, entries: Sequence[Entry], questions: Sequence[Question], subset: bool
) -> dict[int, Entry]:
    counts = count_mismatch(source, len(entries), len(questions))
    unlabelled = _unlabelled(entries, questions)
    try:
        indexes = _keyed_indexes(entries, questions)
        if indexes is None:
            if len(entries) != len(questions):
                raise InputError(f"{counts} Without ids or questions, they can only be paired in order.")
            indexes = list(range(len(entries)))
        check_wording(entries, indexes, questions)
        _check_databases(entries, unlabelled, [questions[index].database for index in indexes])
    except MisalignedError as cause:
        raise InputError(
            f"{source}, {cause}" + ("" if len(entries) == len(questions) else f" {counts}")
        ) from None
    if len(indexes) < len(questions) and not subset:
        index = min(set(range(len(questions))) - set(indexes))
        missing = f"index {index}" if questions[index].id is None else f"id {quoted(questions[index].id)}"
        raise InputError(f"{counts} The first without one is {missing}. Use --subset to score a partial run.")
    return dict(sorted(zip(indexes, _without_labels(entries, unlabelled), strict=True)))


def pair_in_order(entries: Sequence[Entry], questions: Sequence[Question]) -> dict[int, Entry]:
    """For predictions that share their rows with the questions."""
    return dict(enumerate(_without_labels(entries, _unlabelled(entries, questions))))


def _without_labels(entries: Sequence[Entry], unlabelled: Sequence[Unlabelled]) -> list[Entry]:
    pairs = zip(entries, unlabelled, strict=True)
    return [it if it.prediction == bare.sql else it._replace(prediction=bare.sql) for it, bare in pairs]


def _unlabelled(entries: Sequence[Entry], questions: Sequence[Question]) -> list[Unlabelled]:
    databases = {folded(question.database) for question in questions}
    # An export's predictions lost their labels when they were first read.
    return [
        remove_labels(entry.prediction, databases, is_sql=entry.kind == "sql")
        if entry.run is None and entry.kind != "code"
        else Unlabelled(entry.prediction, None, None)
        for entry in entries
    ]


def _keyed_indexes(entries: Sequence[Entry], questions: Sequence[Question]) -> list[int] | None:
    has_ids = any(entry.id is not None for entry in entries)
    has_positions = any(entry.position is not None for entry in entries)
    has_text = any(entry.question for entry in entries) and any(question.text for question in questions)
    if entries[0].run is not None:
        if all(_is_at_its_index(entry, questions) for entry in entries):
            return pair_by_position(entries, len(questions))
        # The export is from another cut of the dataset, where its indexes mean nothing.
        has_positions = False
    if has_ids and any(question.id is not None for question in questions):
        return pair_by_id(entries, [question.id for question in questions])
    if entries[0].keyed:
        return pair_by_numbered_key(entries, questions)
    if has_positions and "index" in questions[0].columns:
        by_index = [entry._replace(id=entry.position) for entry in entries]
        return pair_by_id(by_index, [question.columns.get("index") for question in questions])
    if has_positions:
        return pair_by_position(entries, len(questions))
    if has_text:
        return pair_by_text(entries, questions)
    if has_ids and all(whole_number(entry.id) is not None for entry in entries):
        return pair_by_serial_number(entries, len(questions))
    if has_ids:
        raise MisalignedError(
            entries[0],
            f"unknown id {quoted(entries[0].id)}: the dataset has no ids. "
            "Name its id column with --column id=NAME, or remove this one to pair in order.",
        )
    return None


def _is_at_its_index(entry: Entry, questions: Sequence[Question]) -> bool:
    index = whole_number(entry.position)
    if index is None or index >= len(questions):
        return False
    question = questions[index]
    same_text = not entry.question or not question.text or entry.question == question.text.strip()
    return same_text and (entry.id is None or question.id is None or str(entry.id) == str(question.id))


def _check_databases(entries: Sequence[Entry], unlabelled: list[Unlabelled], expected: list[str]) -> None:
    allowed_slips = max(1, len(entries) // 200)
    for entry, labels, database in zip(entries, unlabelled, expected, strict=True):
        names = [entry.database, labels.suffix]
        if labels.prefix and folded(labels.prefix) != folded(database):
            allowed_slips -= 1
            names += [labels.prefix] if allowed_slips < 0 else []
        for name in filter(None, names):
            if folded(name) != folded(database):
                raise MisalignedError(
                    entry,
                    f"the prediction is for the database {quoted(name)}, but its question is on "
                    f"{quoted(database)}. {MISALIGNED}",
                )
